"""Exported slide shows, opened from a file with the network off."""

import pytest
from playwright.sync_api import expect

from hcteach.cli.lab import COURSE
from hcteach.export.site import export
from tests.browser.lab import violations
from tests.export.notebooks import code, on_slide, prose, write

pytestmark = pytest.mark.browser

DEMOS = COURSE / "notebooks" / "demos"
SCREENS = [{"width": 1920, "height": 1080}, {"width": 1024, "height": 768}]
LABEL = "</script><img src=x>"

# What is on the screen, once it has been drawn. Text is clipped if it passes the edge of the
# screen or of a panel, and a box is if it would have to be scrolled.
LOOK = """async () => {
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const slide = document.querySelector(".slide:not([hidden])");
    const shown = [...slide.querySelectorAll(":not(svg *), text")].filter((e) =>
        e.checkVisibility({visibilityProperty: true}) && e.getBoundingClientRect().width > 1);
    const passes = (e, edge) => {
        const box = e.getBoundingClientRect();
        return Math.max(edge.left - box.left, edge.top - box.top,
            box.right - edge.right, box.bottom - edge.bottom) > 1;
    };
    const scrolls = (e) => e instanceof HTMLElement && getComputedStyle(e).overflow !== "visible"
        && Math.max(e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight) > 1;
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const clipped = [slide, ...shown].filter((e) => scrolls(e) || passes(e, screen)
        || passes(e, e.closest(".hc-panel")?.getBoundingClientRect() ?? screen));
    const type = shown.filter((e) => e.matches("p, li, td, label:has([type=radio])"))
        .map((e) => parseFloat(getComputedStyle(e).fontSize) * slide.style.scale / innerHeight);
    return {
        place: location.hash,
        text: slide.innerText,
        says: slide.querySelector(".hc-says, .hc-verdict")?.innerText,
        pictures: [...slide.querySelectorAll(".hc-stepper .hc-chart")].map((e) => e.innerHTML),
        clipped: clipped.map((e) => e.outerHTML.slice(0, 120)),
        smallest: Math.min(1, ...type),
    };
}"""


@pytest.fixture(scope="module")
def demos(tmp_path_factory):
    return export(DEMOS, tmp_path_factory.mktemp("demos")).parent


def start(page, path):
    page.goto(path.as_uri())
    expect(page.locator(".counter")).to_contain_text("1 /")


def walk(page, key):
    """Each state of the screen, pressing a key until it does nothing."""
    states = [page.evaluate(LOOK)]
    while True:
        page.keyboard.press(key)
        if (state := page.evaluate(LOOK)) == states[-1]:
            return states
        states.append(state)


@pytest.mark.parametrize("name", sorted(path.stem for path in DEMOS.glob("*.ipynb")))
def test_a_clicker_runs_a_demo_both_ways_with_nothing_clipped(offline_page, demos, name):
    page = offline_page
    page.set_viewport_size(SCREENS[0])
    start(page, demos / f"{name}.html")
    forward = walk(page, "PageDown")
    page.set_viewport_size(SCREENS[1])
    backward = walk(page, "PageUp")

    assert forward[-1]["place"] == f"#{page.locator('.slide').count()}"
    assert backward[-1]["place"] == "#1"
    assert {(s["place"], s["says"]) for s in forward} <= {(s["place"], s["says"]) for s in backward}
    assert any("the answer" in state["text"] for state in forward)
    pictures = [tuple(state["pictures"]) for state in forward if state["pictures"]]
    assert len(set(pictures)) == len(pictures) >= 3
    assert [(s["place"], s["clipped"]) for s in forward + backward if s["clipped"]] == []
    assert min(state["smallest"] for state in forward + backward) > 1 / 70
    assert page.evaluate("[...document.querySelectorAll('.notes')].every((n) => n.innerHTML)")


@pytest.fixture(scope="module")
def talk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("talk")
    data = f"hc.Dataset.from_points([0, 1, 5], [{LABEL!r}, '$b$', 'c'])"
    notebook = write(
        folder / "talk.ipynb",
        on_slide("skip", code("import hcteach as hc\nprint('skipped')")),
        on_slide("slide", prose("# First")),
        on_slide("fragment", prose("Later")),
        on_slide("notes", prose("Say $x^2$ slowly")),
        on_slide("subslide", code(f"hc.explore({data})")),
        on_slide("slide", prose("## Crowded\n" + "- a line\n" * 16)),
    )
    return export(notebook, folder)


@pytest.mark.parametrize(
    ("forward", "back"),
    [("ArrowRight", "ArrowLeft"), ("ArrowDown", "ArrowUp"), ("Space", "Shift+Space")],
)
def test_keys_go_through_fragments_steps_and_slides(offline_page, talk, forward, back):
    start(offline_page, talk)
    there = walk(offline_page, forward)
    assert [state["place"] for state in there] == ["#1", "#1", "#2", "#2", "#2", "#3"]
    assert ["Later" in state["text"] for state in there[:2]] == [False, True]
    assert f"Merge {LABEL} and $b$" in there[3]["text"]
    assert there[-1]["clipped"] == []
    assert not any("skipped" in state["text"] for state in there)
    assert [s["text"] for s in walk(offline_page, back)] == [s["text"] for s in there[::-1]]


def test_the_mouse_does_not_take_the_keys_from_the_clicker(offline_page, talk):
    offline_page.goto(f"{talk.as_uri()}#2")
    offline_page.get_by_role("button", name="Next").click()
    assert [state["place"] for state in walk(offline_page, "Space")] == ["#2", "#2", "#3"]


def test_notes_are_in_the_presenters_window_alone(offline_page, talk):
    start(offline_page, talk)
    with offline_page.expect_popup() as opened:
        offline_page.keyboard.press("n")
    notes = opened.value
    expect(notes.locator("main")).to_contain_text("slowly")
    assert "slowly" not in offline_page.locator("body").inner_text()
    notes.keyboard.press("End")
    expect(offline_page.locator(".counter")).to_have_text("3 / 3")
    expect(notes.locator("h1")).to_have_text("Crowded")


def test_a_blank_screen_keeps_its_place(offline_page, talk):
    start(offline_page, talk)
    before = offline_page.screenshot()
    offline_page.keyboard.press(".")
    assert offline_page.screenshot() != before
    offline_page.keyboard.press("PageDown")
    assert offline_page.screenshot() == before


def test_the_site_leads_to_a_demo_and_back(offline_page, demos):
    page = offline_page
    page.goto((demos / "index.html").as_uri())
    assert violations(page.locator("html")) == []
    page.get_by_role("link", name="DIANA").click()
    expect(page.locator(".counter")).to_contain_text("1 /")
    assert violations(page.locator("html")) == []
    page.get_by_role("link", name="Contents").click()
    expect(page.get_by_role("link")).to_have_count(8)
