import re

import pytest

import hcteach as hc
from tests.reading.test_grid import workbook

POINTS = [[1.5, 1200], [2.25, -3400], [7, 2250]]


def read(text, **options):
    return hc.read_points(text, quiet=True, **options)


@pytest.mark.parametrize(
    "text",
    [
        "name,x,y\na,1.5,1200\nb,2.25,-3400\nc,7,2250",
        "name;x;y\na;1,5;1200\nb;2,25;-3400\nc;7;2250",
        "name;x;y\na;1,50;1.200\nb;2,25;−3.400\nc;7,00;2.250",
        'name,x,y\na,"1,5",1200\nb,"2,25",-3400\nc,7,2250',
        'name,x,y\na,150%,"$1,200.00"\nb,225%,"($3,400.00)"\nc,700%,"$2,250.00"',
        "name\tx\ty\t\na\t1.5\t1200\t\n\t\t\t\nb\t2.25\t-3400\t\nc\t7\t2.25e3\t",
        "name   x    y\n a  1.5  1200\n b  2.25  -3400\n c  7  2250",
        "# name x y\na 1.5 1200\nb 2.25 -3400\nc 7 2250",
        "My own data\nname x y\na 1.5 1200\nb 2.25 -3400\nc 7 2250",
        '"x" "y"\n"a" 1.5 1200\n"b" 2.25 -3400\n"c" 7 2250',
        "x,y\na,1.5,1200\nb,2.25,-3400\nc,7,2250",
        ",x,y\na,1.5,1200\nb,2.25,-3400\nc,7,2250",
        ",name,x,y\n0,a,1.5,1200\n1,b,2.25,-3400\n2,c,7,2250",
        "id,name,x,y\n17,a,1.5,1200\n12,b,2.25,-3400\n40,c,7,2250",
        "x,,y,site,name\n1.5,,1200,N,a\n2.25,,-3400,N,b\n7,,2250,S,c",
        ",,,\n,name,x,y\n,a,1.5,1200\n,b,2.25,-3400\n,c,7,2250",
        "Survey,,\nYear,2024,\n\nname,x,y\na,1.5,1200\nb,2.25,-3400\nc,7,2250\n\nSource: us,,",
        ",Size,Size\nname,x,y\n,cm,g\na,1.5,1200\nb,2.25,-3400\nc,7,2250",
        "name,x,y\nunit,(cm),(g)\na,1.5,1200\nb,2.25,-3400\nc,7,2250\nTotal,10.75,50",
        "name,x,y\na,1.5,1200\nb,2.25,-3400\nc,7,2250\nMédia,3.6,16.7\nSD,2.9,2900",
        "```\n| name | x | y |\n|:---|---|---:|\n|a|1.5|1200|\n|b|2.25|-3400|\n|c|7|2250|\n```",
        workbook(
            S=[
                ["Title"],
                [],
                [None, "name", "x", "y"],
                [None, "a", 1.5, 1200],
                [None, "b", "2,25", -3400],
                [None, "c", 7, "2250"],
            ]
        ),
    ],
)
def test_a_table_reads_as_the_clean_one(text):
    data = read(text)
    assert (data.labels, data.features) == (("a", "b", "c"), ("x", "y"))
    assert data.points.tolist() == POINTS


@pytest.mark.parametrize(
    ("text", "labels", "points"),
    [
        ("1,2\n3,4", "1 2", [[1, 2], [3, 4]]),
        ("1,2,3\n4,5,6", "1 2", [[1, 2, 3], [4, 5, 6]]),
        ("0,0\n1,0\n0,1\n1,1", "1 2 3 4", [[0, 0], [1, 0], [0, 1], [1, 1]]),
        ("1\n2\n3\n4\n5", "1 2 3 4 5", [[1], [2], [3], [4], [5]]),
        ("x\n1,5\n2\n3\n4", "1 2 3 4", [[1.5], [2], [3], [4]]),
        ("A title\na,1,2\nb,3,4", "a b", [[1, 2], [3, 4]]),
        ("label,x\nNA,1\n007,2\n7,4", "NA 007 7", [[1], [2], [4]]),
        ("NA,1\n007,2\n7,4", "NA 007 7", [[1], [2], [4]]),
        ("id,x\n1,5\n2,3", "1 2", [[5], [3]]),
        ("Unnamed: 0,x\n4,5\n9,3", "4 9", [[5], [3]]),
        ("bird,x\n1,5\n2,3\n3,8\n4,0\n5,1", "1 2 3 4 5", [[5], [3], [8], [0], [1]]),
        ("x,y\n1,5\n2,3\n3,8\n4,0\n5,1", "1 2 3 4 5", [[1, 5], [2, 3], [3, 8], [4, 0], [5, 1]]),
        (",0,1\n0,1.5,2\n1,3,4", "0 1", [[1.5, 2], [3, 4]]),
        ("country,2019,2020\nBR,12,15\nPT,3,4", "BR PT", [[12, 15], [3, 4]]),
        ("sample,400,410\ns1,12,15\ns2,3,4", "s1 s2", [[12, 15], [3, 4]]),
        ("name,x\nAna,1\nMax,2", "Ana Max", [[1], [2]]),
        ("x;size\n1;média\n2;alta\n4;média", "1 2 3", [[1], [2], [4]]),
        ("a,1,2,3\nb,4,5,6", "a b", [[1, 2, 3], [4, 5, 6]]),
        ("name,x\na,1\n# checked\nb,3\nAll,4", "a b", [[1], [3]]),
        ("name,x\n1a,1\n2b,2", "1a 2b", [[1], [2]]),
    ],
)
def test_labels_and_headers_are_told_from_numbers(text, labels, points):
    data = read(text)
    assert (data.labels, data.points.tolist()) == (tuple(labels.split()), points)


def test_names_with_spaces_survive_separation_by_spaces():
    assert read("city x\nRio de Janeiro 1\nSantos 2").labels == ("Rio de Janeiro", "Santos")


def test_repeated_and_blank_labels_gain_their_row():
    data = read("name,x\nAna,1\nBo,2\nAna,4\n,9", labels="name")
    assert data.labels == ("Ana (row 2)", "Bo", "Ana (row 4)", "row 5")


def test_the_user_is_told_what_became_of_everything(capsys):
    text = "Birds\nid;x;k;site;y\n;cm;;;g\n7;1,5;2;N;1\n8;;2;N;2\n9;3;2;S;4\nTotal;4,5;6;;7"
    data = hc.read_points(text, name="birds.csv", drop_incomplete=True, scale="range")
    assert capsys.readouterr().err.splitlines() == [
        "Read 2 objects from birds.csv, with decimal commas.",
        "Features: x, k, y.",
        "Labels: id.",
        "Left out, as text: site.",
        "Skipped, as titles, units or notes: row 1 ('Birds'), row 3 ('cm g').",
        "Skipped, as totals: row 7 ('Total'). To keep them, use keep_totals=True.",
        "Dropped 1 incomplete row: 5.",
        "Constant, and so of no effect on the distances: k.",
        "Scaled by range.",
    ]
    assert (data.labels, data.label_column, data.left_out) == (("7", "9"), "id", ("site",))
    assert data.points.tolist() == [[0, 0, 0], [1, 0, 1]]


@pytest.mark.parametrize("cell", ["n/a", "#DIV/0!", "", "NaN", "inf", "lost"])
@pytest.mark.parametrize("row", [2, 3, 4])
def test_a_missing_cell_is_named_or_its_row_dropped(cell, row):
    lines = ["x,y", "1,2", "3,4", "5,7"]
    lines[row - 1] = f"9,{cell}"
    with pytest.raises(ValueError, match=f"Row {row}, column 'y' .* drop_incomplete=True"):
        read("\n".join(lines))
    data = read("\n".join(lines), drop_incomplete=True)
    assert data.labels == tuple(str(n) for n in (1, 2, 3) if n != row - 1)
    assert data.notes[-1] == f"Dropped 1 incomplete row: {row}."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,x,y\na,about 3,4\nb,1,2\nc,3,4", "Row 2, column 'x'"),
        ("name,x\na,abc\nb,1\nc,3", "Row 2, column 'x'"),
        ("a,NA,NA\nb,1,2\nc,3,4", "Row 1, column 2"),
        ("name,x,y\na,,\nb,1,2\nc,3,4", "Row 2, column 'x'"),
        ("city,x\na,1,5\nb,3,25", "Row 2 .* decimal commas"),
        ("x,y\n1,2\n3,4,5\n6,7", "Row 3 .* 3 cells where 2"),
        ("name,x,y\na,1,12 kg\nb,2,15 kg", "Row 2, column 'y' .* '12 kg'"),
        ("name,x,y\na,1,1_000\nb,2,15", "Row 2, column 'y'"),
        ("name;x\na;1,5\nb;2.5\nc;3,5", "Row 3, column 'x' .* decimal mark"),
        ("x,y\n1,5,2,25\n3,5,4,75", "Row 2 .* decimal commas"),
        ("x,y\n1,2\nx,y\n3,4", "Row 3, column 'x'"),
        ("0,1,2,3,4\n1,0,1,2,3\n2,1,0,1,2\n3,2,1,0,1\n4,3,2,1,0", "hc.read_distances"),
        ("name,x\n", "no rows of numbers"),
        ("name,site\na,N\nb,S", "no column of numbers"),
        (",a,b,c\na,0,2,7\nb,2,0,5\nc,7,5,0", "hc.read_distances"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("x;y\n1.200;1\n3.400;2", {'decimal="."': [1.2, 3.4], 'decimal=","': [1200, 3400]}),
        ("x\ty\n1,200\t1\n3,400\t2", {'decimal=","': [1.2, 3.4], 'decimal="."': [1200, 3400]}),
        ("x\n1,5\n3,25", {'separator=";"': [1.5, 3.25], "skip_rows=1": [1, 3]}),
        ("gene,0,5,15\ng1,7,1,2\ng2,3,4,1", {"header=1": [7, 3], "header=False": [0, 7, 3]}),
        ("0,1\n0.5,2\n3,4", {"header=1": [0.5, 3], "header=False": [0, 0.5, 3]}),
        ("1,9\n2,7\n3,8\n4,1\n5,0", {"labels=1": [9, 7, 8, 1, 0], "labels=False": [1, 2, 3, 4, 5]}),
        (
            "x,y\n1,20\n2,35\n4,10\n7,65",
            {"skip_rows=5": [1, 2, 4], "keep_totals=True": [1, 2, 4, 7]},
        ),
        ("name,x\na,1\nb,2\nc,6\n,3", {"skip_rows=5": [1, 2, 6], "keep_totals=True": [1, 2, 6, 3]}),
    ],
)
def test_an_ambiguous_file_names_the_options_that_settle_it(text, readings):
    for option, first_feature in readings.items():
        with pytest.raises(ValueError, match=re.escape(option)):
            read(text)
        assert read(text, **eval(f"dict({option})")).points[:, 0].tolist() == first_feature


def test_options_choose_columns():
    text = "id,Bill Length,mass,kind\n1,5,7,p\n2,6,9,q"
    assert read(text, columns=["mass", "bill length"]).points.tolist() == [[7, 5], [9, 6]]
    assert read(text, columns=[1, 3], labels="kind").labels == ("p", "q")
    data = read(text, leave_out="mass", classes="kind")
    assert (data.features, data.left_out, data.classes) == (("Bill Length",), ("mass",), ("p", "q"))
    with pytest.raises(ValueError, match=r"no column 'wing'.* id, Bill Length, mass, kind"):
        read(text, columns=["wing"])
    with pytest.raises(ValueError, match="Row 2, column 'kind'"):
        read(text, columns=["kind"])
