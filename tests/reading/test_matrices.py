import pytest

import hcteach as hc
from tests.reading.test_grid import workbook

PAIRS = [2, 7.5, 9, 5, 8, 4]  # ab ac ad bc bd cd


def read(text, **options):
    return hc.read_distances(text.replace("/", "\n") + "\n", quiet=True, **options)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("0,2,7.5,9/2,0,5,8/7.5,5,0,4/9,8,4,0", "1234"),
        (",2,7.5,9/2,,5,8/7.5,5,,4/9,8,4,", "1234"),
        ("0;0;0;0/2;0;0;0/7,5;5;0;0/9;8;4;0", "1234"),
        ("2/7.5 5/9 8 4", "1234"),
        ("0/2 0/7.5 5 0/9 8 4 0", "1234"),
        ("0,,,/2,0,,/7.5,5,0,/9,8,4,0", "1234"),
        ("2 7.5 9/5 8/4", "1234"),
        (",2,7.5,9/,,5,8/,,,4/,,,", "1234"),
        ("Road distances/0/2 0/7.5 5 0/9 8 4 0", "1234"),
        (",a,b,c,d/a,0,2,7.5,9/b,2,0,5,8/c,7.5,5,0,4/d,9,8,4,0", "abcd"),
        ("km;a;b;c;d/a;-;2;7,5;9/b;2;-;5;8/c;7,5;5;-;4/d;9;8;4;-", "abcd"),
        ("a b c d/a 0 2 7.5 9/b 2 0 5 8/c 7.5 5 0 4/d 9 8 4 0", "abcd"),
        ("a,b,c,d/0,2,7.5,9/2,0,5,8/7.5,5,0,4/9,8,4,0", "abcd"),
        ("a,0,2,7.5,9/b,2,0,5,8/c,7.5,5,0,4/d,9,8,4,0", "abcd"),
        (",d,a,c,b/a,9,0,7.5,2/b,8,2,5,0/c,4,7.5,0,5/d,0,9,4,8", "abcd"),
        (",d,c,b,a/a,,,,0/b,,,0,2/c,,0,5,7.5/d,0,4,8,9", "abcd"),
        (",D,A,C,B/a,9,0,7.5,2/b,8,2,5,0/c,4,7.5,0,5/d,0,9,4,8", "abcd"),
        (",V1,V2,V3,V4/a,0,2,7.5,9/b,2,0,5,8/c,7.5,5,0,4/d,9,8,4,0", "abcd"),
        (",a,b,c,d/a,,,,/b,2,,,/c,7.5,5,,/d,9,8,4,", "abcd"),
        (",a,b,c,d/a,-,,,/b,2,-,,/c,7.5,5,-,/d,9,8,4,-", "abcd"),
        (",a,b,c,d/a,,2,7.5,9/b,,,5,8/c,,,,4/d,,,,", "abcd"),
        ("a b c/b 2/c 7.5 5/d 9 8 4", "abcd"),
        (",b,c,d/a,2,7.5,9/b,,5,8/c,,,4", "abcd"),
        ("a/b 2/c 7.5 5/d 9 8 4", "abcd"),
        ("Title/a 0/b 2 0/c 7.5 5 0/d 9 8 4 0", "abcd"),
        (
            "Title/Year,2024//,a,b,c,d/,km,km,km,km/a,0/b,2,0/c,7.5,5,0/d,9,8,4,0//Source: us",
            "abcd",
        ),
        (
            ",a,b,c,d,Total/a,0,2,7.5,9,18.5/b,2,0,5,8,15/c,7.5,5,0,4,16.5/d,9,8,4,0,21/Total,1,1,1,1,1",
            "abcd",
        ),
        (",0,1,2,3/0,0,2,7.5,9/1,2,0,5,8/2,7.5,5,0,4/3,9,8,4,0", "0123"),
        ("0,1,2,3/0,2,7.5,9/2,0,5,8/7.5,5,0,4/9,8,4,0", "0123"),
        ("id,8,3,5,1/8,0,2,7.5,9/3,2,0,5,8/5,7.5,5,0,4/1,9,8,4,0", "8351"),
        ("8 3 5 1/8 0 2 7.5 9/3 2 0 5 8/5 7.5 5 0 4/1 9 8 4 0", "8351"),
        (",a,7,c,d/a,0,2,7.5,9/7,2,0,5,8/c,7.5,5,0,4/d,9,8,4,0", "a7cd"),
        ("1 2 3/2 2/3 7.5 5/4 9 8 4", "1234"),
        (",1,2,3,4/1/2,2/3,7.5,5/4,9,8,4", "1234"),
        ("1 0/2 2 0/3 7.5 5 0/4 9 8 4 0", "1234"),
        ("   4/a  0 2 7.5 9/b  2 0 5 8/c  7.5 5 0 4/d  9 8 4 0", "abcd"),
        ("   4/a  0 2 7.5/ 9/b  2 0 5/ 8/c  7.5 5 0/ 4/d  9 8 4/ 0", "abcd"),
        ("4/a/b\t2/c\t7.5\t5/d\t9\t8\t4", "abcd"),
        ("4/5/6 2/7 7.5 5/8 9 8 4", "5678"),
        (
            "4/B. subtilis/Salmonella2.0/E. coli 7.5 5/d 9 8 4",
            ["B. subtilis", "Salmonella", "E. coli", "d"],
        ),
        (
            "B. subtilis/M. luteus 2/E. coli 7.5 5/d 9 8 4",
            ["B. subtilis", "M. luteus", "E. coli", "d"],
        ),
        (",NA,007,7,x/NA,0,2,7.5,9/007,2,0,5,8/7,7.5,5,0,4/x,9,8,4,0", ["NA", "007", "7", "x"]),
    ],
)
def test_every_layout_gives_the_same_matrix(text, labels):
    data = read(text)
    assert (data.labels, data.condensed().tolist()) == (tuple(labels), PAIRS)


def test_a_matrix_anywhere_on_a_sheet():
    rows = [["Roads"], [], [None, None, "b", "a"], [None, "a", 1.234, 0], [None, "b", 0, 1.234]]
    data = hc.read_distances(workbook(S=rows), quiet=True)
    assert (data.labels, data.condensed().tolist()) == (("a", "b"), [1.234])


@pytest.mark.parametrize(
    "text",
    [
        ";a;b;c\na;1;0,9;0,1\nb;0,9;1;0,2\nc;0,1;0,2;1",
        "a\nb .9\nc .1 .2",
        "T\na 1\nb .9 1\nc .1 .2 1",
    ],
)
def test_similarities(text):
    data = hc.read_similarities(text, quiet=True)
    assert data.labels == ("a", "b", "c")
    assert hc.cluster(data, "average").heights == pytest.approx([0.9, 0.15])


def test_squared_distances():
    assert read("2/7 5", squared=True).scale.is_squared


def test_a_first_column_that_counts_needs_a_choice():
    text = "1/2 2/3 7.5 5/4 9 8 4"
    with pytest.raises(ValueError, match="labels=True"):
        read(text)
    assert read(text, labels=True).condensed().tolist() == PAIRS
    assert len(read(text, labels=False)) == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",a,b,c/a,0,2,7/b,2,0,/c,7,5,0", "Row 3, column 'c' .* is empty"),
        (",a,b,c/a,0,2,7/b,2,0,5/c,7,#REF!,0", "Row 4, column 'b' .* '#REF!'"),
        (",a,b,c/a,0,far,7/b,2,0,5/c,7,5,0", "Row 2, column 'b' .* 'far'"),
        ("a,0,far,7/b,2,0,5/c,7,5,0", "Row 1, column 3 .* 'far'"),
        ("a,0/b,2,0/c,7,,0", "Row 3, column 3 .* is empty"),
        ("a,0/b,2,0/c,,5,0", "Row 3, column 2 .* is empty"),
        (",a,b,c/a,0,2,7/b,2,0,5/c,70,5,0", "not symmetric"),
        (",a,b,c/a,0,2,7/b,2,0,5/k,7,5,0", "these do not: k, c"),
        ("1,.9,.1/.9,1,.2/.1,.2,1", "hc.read_similarities"),
        ("name,x,y/a,1,2/b,3,4/c,5,7", "hc.read_points"),
        ("4/a/b 2/c 7 5", "announces 4 objects"),
        (",a,b,c", "no rows of numbers"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)
