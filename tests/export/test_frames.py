import re

import numpy as np
import pytest
from PIL import Image, ImageSequence

import hcteach as hc
from hcteach.cli import main
from hcteach.export.storyboard import Storyboard

POINTS = [[0, 0], [1, 0], [5, 2], [9, 7]]


def heights_drawn(figure):
    return sorted(link[1, 1] for link in figure.axes[1].collections[0].get_segments())


def test_a_frame_has_the_lectures_sentence_table_and_tree_so_far():
    figure = Storyboard(hc.trace("lecture5", "upgma")).figure(3)
    _, sentence, arithmetic = (text.get_text() for text in figure.texts)
    assert "3 and {4,5}" in sentence
    assert "47/6" in arithmetic
    table = figure.axes[2]
    assert {"5.5", "9", "4.5"} <= {text.get_text() for text in table.texts}
    ring = next(patch for patch in table.patches if patch.get_linewidth() > 2).get_bbox()
    assert [t.get_text() for t in table.texts if ring.contains(*t.get_position())] == ["4.5"]
    assert heights_drawn(figure) == [2, 3, 4.5]


@pytest.mark.parametrize("method", hc.METHODS)
def test_every_methods_tree_grows_from_nothing_to_the_whole(method):
    run = hc.trace(POINTS, method)
    drawn = [heights_drawn(figure) for figure in Storyboard(run)]
    assert drawn[0] == []
    assert np.allclose(drawn[-1], sorted(hc.cluster(POINTS, method).heights))
    assert list(np.diff([len(heights) for heights in drawn])) == [bool(s.join) for s in run.steps]


def test_long_labels_stay_text_and_inside_the_frame():
    labels = [rf"$\oops$ <{n}> " + "long " * 6 for n in range(4)]
    figure = Storyboard(hc.trace(hc.Dataset.from_points(POINTS, labels), "ward")).figure(1)
    figure.draw_without_rendering()
    assert r"$\oops$" in figure.texts[1].get_text()
    for text in [*figure.texts, *figure.axes[2].texts, *figure.axes[1].get_xticklabels()]:
        assert all(figure.bbox.contains(*corner) for corner in text.get_window_extent().corners())


def test_a_gif_has_a_different_frame_for_each_step(tmp_path):
    (path,) = hc.save_frames(hc.trace([0, 1, 4]), tmp_path / "run.gif", seconds=1)
    with Image.open(path) as gif:
        frames = [
            (f.info["duration"], f.convert("L").tobytes()) for f in ImageSequence.Iterator(gif)
        ]
    assert [duration for duration, _ in frames] == [1000, 1000, 2000]
    assert len({pixels for _, pixels in frames}) == 3


def test_the_command_writes_pdf_pages_and_numbered_svgs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "x.csv").write_text("name,x\na,0\nb,3\n", encoding="utf-8")
    for name in ("run.pdf", "run.svg"):
        with pytest.raises(SystemExit, match=r"^0$"):
            main(["frames", "x.csv", "-m", "single", "-o", name])
    assert capsys.readouterr().out.split() == ["run.pdf", "run-0.svg", "run-1.svg"]
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "run.pdf").read_bytes())) == 2
    assert "Merge a and b at d = 3" in (tmp_path / "run-1.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("run.svg", {}, "run-1.svg is there already"),
        ("run.mp4", {}, "end its name in"),
        ("nowhere/run.gif", {}, "no folder"),
        ("run.gif", {"seconds": 0}, "seconds must be"),
    ],
)
def test_a_refusal_changes_no_file(tmp_path, name, options, message):
    (tmp_path / "run-1.svg").write_bytes(b"mine")
    with pytest.raises(ValueError, match=message):
        hc.save_frames(hc.trace([0, 1]), tmp_path / name, **options)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]
