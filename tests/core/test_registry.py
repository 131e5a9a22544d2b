import sys
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hcteach.core import registry
from hcteach.core.registry import BrokenPluginWarning, Registry, load_plugins

KIT = """
from hcteach.core.registry import Registry
FRUIT = Registry("fruit", __name__)
def register():
    FRUIT.add("apple", 1, aliases=["pomme"])
    FRUIT.add("pear", 2)
"""


@pytest.fixture
def fruit(tmp_path, monkeypatch):
    """A registry with two built-ins, in a program that has loaded no plugin yet."""
    (tmp_path / "fruit_kit.py").write_text(KIT)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(registry, "REGISTRIES", {})
    monkeypatch.setattr(registry, "ENTRY_POINT_GROUP", "fruit.plugins")
    registry._load_installed.cache_clear()
    yield __import__("fruit_kit").FRUIT
    registry._load_installed.cache_clear()
    for name in [name for name in sys.modules if name.startswith("fruit_")]:
        del sys.modules[name]


@pytest.fixture
def install(tmp_path):
    """Lay a package out as pip does: a module, and metadata that names its entry points."""

    def install(package, source, targets=("",)):
        module = f"fruit_{package}"
        (tmp_path / f"{module}.py").write_text(f"from fruit_kit import FRUIT\n{source}")
        metadata = tmp_path / f"{package}-1.0.dist-info"
        metadata.mkdir()
        (metadata / "METADATA").write_text(f"Name: {package}\nVersion: 1.0\n")
        points = "".join(f"{package}{i} = {module}{target}\n" for i, target in enumerate(targets))
        (metadata / "entry_points.txt").write_text(f"[fruit.plugins]\n{points}")

    return install


def test_names_and_aliases_match_in_any_case(fruit):
    assert (fruit[" APPLE "], fruit.find("Pomme"), list(fruit)) == (1, 1, ["apple", "pear"])


def test_an_unknown_name_gets_a_guess_and_the_list(fruit):
    with pytest.raises(ValueError, match=r"fruit 'aple'. Did you mean 'apple'\?.*apple, pear"):
        fruit.find("aple")


def test_a_cell_run_twice_replaces_its_entry_and_its_aliases(fruit):
    fruit.add("fig", 3, aliases=["figue"])
    fruit.add("Fig", 4, aliases="higo")
    assert (fruit["fig"], fruit["higo"], "figue" in fruit, len(fruit)) == (4, 4, False, 3)


@pytest.mark.parametrize(("name", "aliases"), [("Apple", ()), ("pomme", ()), ("fig", ["PEAR"])])
def test_a_built_in_name_cannot_be_taken(fruit, name, aliases):
    with pytest.raises(ValueError, match="is built in"):
        fruit.add(name, 9, aliases)
    assert dict(fruit) == {"apple": 1, "pear": 2}


def test_an_alias_cannot_take_the_name_of_another_entry(fruit):
    fruit.add("fig", 3, aliases=["higo"])
    with pytest.raises(ValueError, match="as another name for 'fig'"):
        fruit.add("date", 4, aliases=["higo"])
    assert fruit["higo"] == 3


def test_a_built_in_cannot_be_removed(fruit):
    fruit.add("fig", 3)
    for name in list(fruit):
        fruit.remove(name)
    assert list(fruit) == ["apple", "pear"]


@pytest.mark.parametrize("name", ["", "  ", None, len])
def test_a_name_is_some_text(fruit, name):
    with pytest.raises(ValueError, match="name must be some text"):
        fruit.add(name, 3)


def test_a_plugin_is_a_module_or_a_function_and_loads_only_when_needed(fruit, install):
    install("figs", "FRUIT.add('fig', 3)")
    install("dates", "def go(): FRUIT.add('date', FRUIT['pear'] + 2)", [":go"])
    assert fruit["apple"] == 1
    assert "fruit_figs" not in sys.modules
    assert [(entry.name, entry.value, entry.origin) for entry in fruit.entries()] == [
        ("apple", 1, "built-in"),
        ("pear", 2, "built-in"),
        ("date", 4, "dates"),
        ("fig", 3, "figs"),
    ]


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("import no_such_library", "ModuleNotFoundError"),
        ("raise SystemExit('stop')", "SystemExit: stop"),
        ("FRUIT.add('POMME', 9)", "'pomme' is built in"),
        ("FRUIT.add('fig', 9)", "'fig' is already registered by figs"),
    ],
)
def test_a_broken_plugin_is_reported_once_and_leaves_nothing(fruit, install, fault, reason):
    install("figs", "FRUIT.add('fig', 3)")
    install("medlars", f"FRUIT.add('medlar', 4)\n{fault}")
    install("plums", "FRUIT.add('plum', 5)")
    with pytest.warns(BrokenPluginWarning, match=f"Skipped the plugin medlars.*{reason}"):
        assert dict(fruit) == {"apple": 1, "pear": 2, "fig": 3, "plum": 5}
    with warnings.catch_warnings(action="error"):
        assert list(load_plugins()) == ["medlars"]


def test_a_package_with_one_broken_entry_point_is_skipped_whole(fruit, install):
    install("figs", "def good(): FRUIT.add('fig', 3)", [":missing", ":good"])
    with pytest.warns(BrokenPluginWarning):
        assert "fig" not in fruit


def test_a_notebook_cannot_displace_a_plugin_by_coming_first(fruit, install):
    install("figs", "FRUIT.add('fig', 3)")
    with pytest.raises(ValueError, match="already registered by figs"):
        fruit.add("fig", 9)
    assert fruit["fig"] == 3


def register():
    """The built-ins of the registry below: none."""


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sets(st.sampled_from("abcd"), max_size=2))))
def test_every_name_leads_to_a_listed_entry(additions):
    letters = Registry("letter", __name__)
    del registry.REGISTRIES["letter"]
    for value, (name, aliases) in enumerate(additions):
        try:
            letters.add(name, value, aliases)
        except ValueError:
            continue
        assert letters[name] == value
    listed = {key: e.value for e in letters.entries() for key in (e.name, *e.aliases)}
    assert {key: letters[key] for key in "abcd" if key in letters} == listed
