"""The table reader and writer: files as people save them, and text that stays text."""

import csv
import json

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from topicweave.corpus.tables import DOCUMENT_COLUMNS, check_output, read_table, write_table
from topicweave.errors import InputError

LONG = "1234567890123456789"
IDS, TITLES = ["007", "NA", LONG], ["Café, again", "=1+1", "Two\nlines"]
CLEAN = f'id,title\n007,"Café, again"\nNA,=1+1\n{LONG},"Two\nlines"\n'
JSON = [{"id": "007", "title": TITLES[0]}, {"title": "=1+1", "id": "NA"}]
JSON += [{"id": int(LONG), "title": TITLES[2]}]


def read(path, content=None, **chosen):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(path, DOCUMENT_COLUMNS, required=["id", "title"], chosen=chosen)


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


VARIANTS = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "decomposed": CLEAN.replace("é", "e\u0301"),
    "headers": CLEAN.replace("id,title", " Paper_ID ,PAPER TITLE"),
    "title above": "Papers, by title\n\n" + CLEAN,
    "empty rows": CLEAN.replace("NA", ",\n\nNA") + ",\n",
    "header again": CLEAN.replace("NA", "id,title\nNA"),
    "semicolons": f'sep=;\r\nid;title\r\n007;Café, again\r\nNA;=1+1\r\n{LONG};"Two\nlines"',
    "tabs": f'title\t#\rCafé, again\t007\r=1+1\tNA\r"Two\nlines"\t{LONG}\r',
    "spaces": f'id, title,\n007, "Café, again",\nNA , =1+1,\n{LONG}, "Two\nlines",\n',
    "json lines": "\n".join(map(json.dumps, JSON)),
    "json array": json.dumps(JSON, indent=2),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_variants_give_the_clean_result(tmp_path, variant):
    table = read(tmp_path / "papers.txt", VARIANTS[variant])
    assert (table.ids(), table["title"]) == (IDS, TITLES)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Papers\nid,title\na,x\n\nb,y\na,z\n", "row 6: the id 'a' is repeated from row 3"),
        ("id,title\n,x\n", "row 2: the id is empty"),
        ("id,title\n1.23457E+18,x\n", "row 2: .* rounded"),
        ("id,title\na,one, two\n", "row 2: 3 cells"),
        ("id,title\na,one\ntwo\n", "row 3: 1 cells"),
        ('id,title\na,x\nb,"open\nc,y\n', "row 3: a quote"),
        ("id,title,Title\na,x,y\n", "row 1: .*'title' and 'Title'"),
        ("id,title,abstract,text\na,x,y,z\n", "row 1: .*'abstract' and 'text'"),
        ("key,title\na,x\n", "row 1: no column is named 'id'.*'key', 'title'"),
        ("id,title\na,Café\n".encode("cp1252"), "line 2: .*encoding UTF-8"),
        ('{"id": 1, "title": "x"}\n{"id": 2,\n', "line 2: not valid JSON"),
        ("id,title\n", "no rows"),
        ("\n", "empty"),
        ("{}", "empty"),
    ],
)
def test_errors_name_file_row_and_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=f"papers.csv.*{message}"):
        read(tmp_path / "papers.csv", content).ids()


def test_the_users_choice_of_column_wins_and_must_exist(tmp_path):
    table = read(tmp_path / "a.csv", "id,Key,title\n1,k,x\n", id="KEY", title=None)
    assert table.ids() == ["k"]
    table = read(tmp_path / "a.csv", id="title")
    assert table.ids() == table["title"] == ["x"]
    with pytest.raises(InputError, match="no column is named 'body'"):
        read(tmp_path / "a.csv", text="body")


def test_quotes_in_unquoted_tsv_are_text(tmp_path):
    table = read(tmp_path / "a.tsv", 'id\ttitle\n1\t"Big" data\n2\t"Open\n')
    assert table["title"] == ['"Big" data', '"Open']


def test_workbook_cells_read_as_they_are_shown(tmp_path):
    path = tmp_path / "a.xlsx"
    rows = [["Papers"], [], ["ID", "Title"], [7, "=1+1"], [12.0, "Shared"], ["NA"]]
    book = workbook(path, [["Notes"]], rows)
    sheet = book.worksheets[1]
    sheet["A4"].number_format = "000"
    sheet["XFD1048576"].number_format = "0"
    sheet.merge_cells("B5:B6")
    book.save(path)
    table = read(path)
    assert (table.ids(), table.rows) == (["007", "12", "NA"], [4, 5, 6])
    assert table["title"] == ["=1+1", "Shared", "Shared"]


def test_doubtful_workbooks_are_refused(tmp_path):
    path, rows = tmp_path / "a.xlsx", [["id", "title"], [float(LONG), "x"]]
    workbook(path, rows)
    with pytest.raises(InputError, match=r"row 2: .* rounded"):
        read(path).ids()
    workbook(path, rows, rows)
    with pytest.raises(InputError, match="'Sheet' and 'Sheet1'"):
        read(path)
    with pytest.raises(InputError, match="not a readable xlsx"):
        read(path, CLEAN)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    cells=st.lists(
        st.text("=+-@'\",;|\t\r\n\x0b\u2028_x0é主1") | st.just("_x000B_"), min_size=1, max_size=8
    )
)
def test_what_is_written_reads_back(tmp_path_factory, suffix, cells):
    path = tmp_path_factory.mktemp("table") / f"out{suffix}"
    frame = pd.DataFrame({"id": [f"0{n}" for n in range(len(cells))], "title": cells, "=x": cells})
    write_table(frame, path)
    assert read(path).frame.to_dict("list") == frame.to_dict("list")


def test_no_spreadsheet_would_run_what_is_written(tmp_path):
    frame = pd.DataFrame({"id": ["=1+1", "@a", "-2+3", "-2", "007", LONG], "n": -1.5})
    write_table(frame, tmp_path / "a.csv")
    rows = list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))[1:]
    assert rows == [[cell, "-1.5"] for cell in ("'=1+1", "'@a", "'-2+3", "-2", "007", LONG)]
    write_table(frame, tmp_path / "a.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(id_, "s") for id_ in frame["id"]]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "a.xlsx").write_text("old")
    with pytest.raises(InputError, match=r"row 2: .*32,767"):
        write_table(pd.DataFrame({"text": ["x" * 40_000]}), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_an_input_is_no_output_under_any_name(tmp_path):
    (source := tmp_path / "a.csv").touch()
    (tmp_path / "b.csv").hardlink_to(source)
    for name in ("b.csv", "new/../a.csv"):
        with pytest.raises(InputError, match="is an input"):
            check_output(tmp_path / name, [None, source])


def test_two_stray_quotes_in_unquoted_tsv_swallow_no_row(tmp_path):
    (path := tmp_path / "a.tsv").write_text('id\ttitle\n1\t"Deep graph\n2\tscreens of 5"\n3\tx\n')
    assert read_table(path, DOCUMENT_COLUMNS)["title"] == ['"Deep graph', 'screens of 5"', "x"]


@pytest.mark.parametrize("last", ["Total,2", ",Total: 2", "GRAND TOTAL,", 'sum,"1,200"'])
def test_a_total_row_is_no_document(tmp_path, last):
    (path := tmp_path / "a.csv").write_text(f"id,title\n1,a\n2,b\n{last}\n")
    with pytest.raises(InputError, match="row 4: this row looks like a total"):
        read_table(path, DOCUMENT_COLUMNS)


@pytest.mark.parametrize("last", ["3,Total", "sum1,2", "sum,Add the numbers", ",Total variation"])
def test_a_document_about_totals_is_one(tmp_path, last):
    (path := tmp_path / "a.csv").write_text(f"id,title\n1,a\n2,b\n{last}\n")
    assert len(read_table(path, DOCUMENT_COLUMNS)) == 3
