from io import BytesIO, StringIO

import openpyxl
import pytest

from hcteach.reading import source
from hcteach.reading.grid import read_grid


def cells(grid):
    return [row.cells for row in grid.rows]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content := BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_end(encoding, end):
    grid = read_grid(f"nome;x{end}{end}João;1,5{end}".encode(encoding))
    assert grid.rows == [(1, ["nome", "x"]), (3, ["João", "1,5"])]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("a;1,5;2,25\nb;3,5;4,75", ["b", "3,5", "4,75"]),
        ("1,5;2,25\n3,5;4,75", ["3,5", "4,75"]),
        ("a 1,5  2,25\n  b\t3,5 4,75 ", ["b", "3,5", "4,75"]),
        ("1, 2, 3\n4, 5, 6", ["4", "5", "6"]),
        ("name,x\nSample 1,2\nSample 2,3", ["Sample 2", "3"]),
        ("Sample 1\t2\nSample 2\t3", ["Sample 2", "3"]),
        ("name,tags,x\na,p;q,1\nb,r;s,2", ["b", "r;s", "2"]),
        ("id;name\nana;Silva, Ana\nbo;Li, Bo", ["bo", "Li, Bo"]),
        ('id,name\nana, "Silva, Ana" ', ["ana", "Silva, Ana"]),
        ("id,name\nana,Ana Silva 2\nbo,Bo Li 2", ["bo", "Bo Li 2"]),
        ("Ana Silva\nBo Li", ["Bo Li"]),
        ("My data\nfull name,x\nAna Silva,1\nBo Li,2", ["Bo Li", "2"]),
        ("sep=;\na,b;c\nd,e;f", ["d,e", "f"]),
        ("a\t1 2\nb\t3 4", ["b", "3", "4"]),
    ],
)
def test_the_separator_is_found(text, last):
    assert cells(read_grid(text))[-1] == last


def test_a_path_an_open_file_and_an_upload_read_alike(tmp_path):
    (path := tmp_path / "t.csv").write_bytes(b"a,1\n")
    for given in (path, str(path), StringIO("a,1\n"), BytesIO(b"a,1\n"), memoryview(b"a,1\n")):
        assert cells(read_grid(given)) == [["a", "1"]]


def test_a_workbook_keeps_its_row_numbers_and_whole_numbers():
    grid = read_grid(workbook(Notes=[["By Ana"]], Data=[[], ["id", "x"], [20240017, 1.5]]))
    assert grid.rows == [(2, ["id", "x"]), (3, ["20240017", "1.5"])]
    assert grid.separator is None


def test_two_tables_in_a_workbook_need_a_choice():
    content = workbook(Old=[[1, 2], [3, 4]], New=[[5, 6], [7, 8]])
    with pytest.raises(ValueError, match=r'Old, New. Choose one, such as sheet="Old"'):
        read_grid(content)
    assert cells(read_grid(content, sheet="New")) == cells(read_grid(content, sheet=2))
    assert cells(read_grid(content, sheet=2))[0] == ["5", "6"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ('a,1\n"b,2\nc,3\n', "Row 2 .* quote"),
        (b"", "nothing in"),
        (b"\x89PNG\0\0", "not text"),
        (b"PK\x03\x04 cut short", "cannot be opened as a workbook"),
        ("absent.csv", "no file 'absent.csv'"),
        ([[1, 2]], "Dataset.from_points"),
    ],
)
def test_what_is_no_table_is_refused(given, message):
    with pytest.raises(ValueError, match=message):
        read_grid(given)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(source.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 250 MB"):
        read_grid(path)
