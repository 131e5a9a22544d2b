import pytest
from matplotlib import pyplot

import hcteach as hc


def stored(widget):
    """What a saved notebook keeps of the output, less the random id of the widget."""
    data, metadata = widget._repr_mimebundle_()
    return data["text/plain"], data["image/png"], metadata


def test_the_stored_output_does_not_depend_on_the_answer_or_the_reveal():
    bare = hc.predict("Which $is_ <b>taller</b>?", ["single", "complete"])
    full = hc.predict(
        "Which $is_ <b>taller</b>?",
        {"single": "It takes minima.", "complete": "It takes maxima."},
        answer="complete",
        explanation="A maximum is never less.",
        reveal=hc.plot_dendrogram(hc.cluster("lecture5")),
        alt="Complete is taller.",
    )
    full.choice = "single"
    assert stored(full) == stored(bare)


def test_a_revealed_figure_is_taken_from_pyplot_so_that_the_cell_does_not_show_it():
    pyplot.close("all")
    widget = hc.predict("?", ["a", "b"], reveal=lambda: hc.plot_clusters("blobs"), alt="Blobs.")
    assert pyplot.get_fignums() == []
    assert widget.scene["image"]["alt"] == "Blobs."


def test_numbers_are_options_and_not_positions():
    widget = hc.predict("The root?", [1, 47 / 6, 0], answer=hc.trace("lecture5").heights[-1])
    assert (widget.scene["answer"], widget.correct) == ("47/6", None)
    widget.choice = 1
    assert (widget.choice, widget.correct) == ("1", False)
    widget.choice = 47 / 6
    assert widget.correct


def test_the_offline_state_holds_the_revealed_widget():
    cut = hc.explore_cut("lecture5")
    assert (
        hc.predict("?", ["a", "b"], reveal=cut).offline_state()["revealed"] == cut.offline_state()
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"options": "yes"}, "two or more different"),
        ({"options": ["yes", "yes"]}, "two or more different"),
        ({"options": ["yes", "no"], "answer": 0}, r"one of the options \['yes', 'no'\], not 0"),
        ({"options": ["yes", "no"], "reveal": [1]}, "not a list"),
        ({"answer": "yes"}, "needs its options"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        hc.predict("Is it so?", **arguments)


def test_every_concept_exercise_can_be_asked_and_agrees_with_its_own_marking():
    ids = [id for id, exercise in hc.EXERCISES.items() if exercise.kind == "concept"]
    assert ids
    for id in ids:
        widget, problem = hc.predict(id), hc.problem(id)
        assert "(a)" not in str(widget.scene["question"])
        for option, remark in zip(widget.scene["options"], widget.scene["remarks"], strict=True):
            widget.choice = option
            assert widget.correct == (problem.check_json(option).score == 1)
            assert remark not in repr(widget)


@pytest.mark.parametrize(
    ("question", "message"),
    [("Is it so?", "needs its options"), ("upgma-merges", "Name a concept exercise")],
)
def test_without_options_the_question_must_be_a_concept_exercise(question, message):
    with pytest.raises(ValueError, match=message):
        hc.predict(question)
