import base64
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage

import hcteach as hc


def members(scene, packed):
    order = scene["tree"]["order"]
    stretches = zip(packed[::2], packed[1::2], strict=True)
    return tuple(sorted(i for start, end in stretches for i in order[start:end]))


def assert_scene_replays_the_run(widget):
    scene = json.loads(json.dumps(widget.scene, allow_nan=False))
    boards, home, colours, items = scene["boards"], {}, {}, {}
    for step, board, formed in zip((None, *widget.run.steps), boards, scene["formed"], strict=True):
        for packed, colour in formed:
            home |= dict.fromkeys(cluster := members(scene, packed), cluster)
            colours[cluster] = colour
        if step is None:
            continue
        assert tuple(sorted(set(home.values()))) == step.clusters
        in_use = [colours[cluster] for cluster in step.clusters if len(cluster) > 1]
        assert len(set(in_use) - {-1}) == len(in_use)
        assert board["says"] == step.board.says
        assert any("chosen" in marks for marks in board["table"]["marks"].values())
        items |= board["changes"]
        drawn = {(i["kind"], members(scene, i["cluster"])) for i in items.values() if i}
        overlay = step.board.overlay
        assert drawn == {
            *(("edge", tuple(sorted(edge))) for edge in overlay.edges),
            *(("centre", cluster) for cluster in overlay.centres),
            *(("weights", cluster) for cluster in overlay.weights),
        }


@pytest.mark.parametrize("method", list(hc.METHODS))
def test_every_method_is_replayed_from_its_changes(method):
    assert_scene_replays_the_run(hc.explore(hc.load("noise", n=20), method))


@pytest.mark.parametrize("options", [{"k": 1}, {"k": 3}, {"k": 3, "refine": True}])
def test_runs_that_stop_early(options):
    widget = hc.explore(hc.load("unequal", n=30), "bisecting", **options)
    assert_scene_replays_the_run(widget)
    assert None not in widget.scene["drawnAt"]


@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=3, max_size=15),
    st.sampled_from(list(hc.METHODS)),
)
def test_ties_and_duplicates(points, method):
    assert_scene_replays_the_run(hc.explore(points, method))


@pytest.mark.parametrize("points", [[[1, 2]], [[1, 2], [1, 2]]])
def test_the_smallest_data(points):
    assert len(hc.explore(points).scene["formed"]) == len(points)


@pytest.mark.parametrize("method", ["ward", "prim", "diana", "ward_p"])
def test_what_is_sent_for_a_step_hardly_grows_with_the_data(method):
    def per_step(n):
        widget = hc.explore(hc.load("noise", n=n), method)
        return len(json.dumps(widget.scene)) / len(widget.run.steps)

    assert per_step(120) < 1.5 * per_step(30)


def test_an_excerpt_has_the_true_entries_and_the_runner_up():
    data = hc.load("noise", n=40)
    table = hc.explore(data, "single").scene["boards"][1]["table"]
    shown = {
        (int(row["text"]) - 1, int(column["text"]) - 1): float(text)
        for row, texts in zip(table["rows"], table["cells"], strict=True)
        for column, text in zip(table["columns"], texts, strict=True)
        if text
    }
    assert shown == pytest.approx({pair: data.distances()[pair] for pair in shown}, abs=1e-4)
    assert sorted(shown.values())[:2] == pytest.approx(np.sort(data.condensed())[:2], abs=1e-4)


def test_a_drag_sends_one_board_until_it_ends():
    widget = hc.explore("blobs", "ward", step=7)
    widget.move_point(0, [9, 9], is_done=False)
    assert [at for at, board in enumerate(widget.scene["boards"]) if board] == [7]
    widget.move_point(0, [9, 9])
    assert all(widget.scene["boards"][1:])
    points = np.vstack([[9, 9], hc.load("blobs").points[1:]])
    assert widget.tree.heights == pytest.approx(linkage(points, "ward")[:, 2])


def test_edits_keep_labels_and_scale_and_can_be_undone():
    widget = hc.explore(hc.Dataset.from_points([0, 1, 5], "ABC"), "single", step=2)
    widget.add_point([12, 0])
    assert (widget.data.labels, widget.step) == (tuple("ABCD"), 3)
    widget.remove_point(1)
    widget.edit_cell(0, 0, "1/2")
    assert (widget.data.labels, widget.tree.heights.tolist()) == (tuple("ACD"), [4.5, 7])
    widget.choose_data("from the notebook")
    assert widget.data.labels == tuple("ABC")
    widget.choose_data("similarity5")
    widget.edit_cell(2, 0, "0,95")
    assert widget.tree.heights[0] == 0.95


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda w: w.edit_cell(1, 0, "-3"), "negative"),
        (lambda w: w.edit_cell(1, 0, "two"), "Expected a number"),
        (lambda w: w.add_point([0, 0]), "only a matrix"),
        (lambda w: w.set_option("p", 3), "no option 'p'"),
        (lambda w: setattr(w, "step", 5), "from 0 to 4"),
        (lambda w: setattr(w, "data", "digits"), "limit is 200"),
        (lambda w: w.read_data("points", "x,y\n1,2\n3,n/a\n5,6"), "'n/a'"),
    ],
)
def test_a_bad_change_is_refused(change, message):
    widget = hc.explore("lecture5", step=1)
    with pytest.raises(ValueError, match=message):
        change(widget)
    assert (widget.step, widget.tree.heights[-1]) == (1, pytest.approx(47 / 6))


def test_options_can_be_set_and_restored():
    widget = hc.explore(hc.load("noise", n=8), "ward_p", p=3)
    widget.options = {"epsilon": 0.1}
    expected = hc.cluster(widget.data, "ward_p", p=3, epsilon=0.1)
    assert widget.tree.heights == pytest.approx(expected.heights)
    widget.set_option("p", None)
    assert widget.options == {"p": 2.0, "epsilon": 0.1}


def test_pasted_text_is_never_a_path(tmp_path):
    (path := tmp_path / "points.csv").write_text("x,y\n1,2\n3,4\n5,7\n")
    with pytest.raises(ValueError, match="pasted table"):
        hc.explore().read_data("points", str(path))


def test_a_large_upload_is_sampled_and_says_so():
    rows = "".join(f"p{i};{i * i % 97},5;{i * 7 % 31}\r\n" for i in range(30))
    upload = base64.b64encode(f"nome;x;é\r\n{rows}".encode("cp1252")).decode()
    widget = hc.perform()
    widget.read_data("points", base64=upload, name="a.csv")
    assert (widget.data.title, widget.data.features) == ("a.csv, 12 of 30", ("x", "é"))
    assert "sample of 12 of 30" in widget.scene["menu"]["notes"]


@pytest.mark.parametrize("method", list(hc.METHODS))
@pytest.mark.parametrize("at_end", [False, True])
def test_a_drag_shows_what_its_release_will(method, at_end):
    widget = hc.explore(hc.load("noise", n=15), method, step=5)
    widget.step = len(widget.run.steps) if at_end else 5
    widget.move_point(3, [0.25, 0.75], is_done=False)
    dragged, step, says = widget.scene, widget.step, [s.board.says for s in widget.run.steps]
    widget.move_point(3, [0.25, 0.75])
    assert [board["says"] for board in widget.scene["boards"][1:]] == says
    assert (dragged["tree"], step) == (widget.scene["tree"], widget.step)
    assert dragged["formed"] == widget.scene["formed"][: step + 1]
    assert dragged["boards"][step]["table"] == widget.scene["boards"][step]["table"]
