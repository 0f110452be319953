"""ARFF, Orange, pasted text and workbooks; the workbooks are written by other libraries."""

import datetime
import io
import random
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt

from data import TableError, read_table

ROWS = [["面粉", "温度", "ok"], ["高筋", 18.5, "yes"], ["低筋", 20, "no"]]
COLUMNS = {"面粉": ["高筋", "低筋"], "温度": [18.5, 20], "ok": ["yes", "no"]}
ARFF = b"""% about
@RELATION r
@attribute 'top speed' REAL % km/h
@attribute doors{2,
  4}
@attribute says string
@data
"""
ORANGE = b"kind\tsize\tcode\tx\nd\tc\t1 2\tc\nclass\t\t\tignore\na\t1.5\t1\t0\nb\t?\t2\t0\n"


def cells(content, **options):
    frame = read_table(content, **options).frame
    return {name: [None if pd.isna(c) else c for c in column] for name, column in frame.items()}


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx_book(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def xlsx(rows):
    return saved(xlsx_book(Sheet1=rows))


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    for line, row in enumerate(rows):
        for position, cell in enumerate(row):
            sheet.write(line, position, cell)
    return saved(book)


def ods(rows):
    pd.DataFrame(rows).to_excel(file := io.BytesIO(), engine="odf", header=False, index=False)
    return file.getvalue()


def repacked(content, change):
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(f := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)), zipfile.ZIP_DEFLATED)
    return f.getvalue()


def test_arff():
    rows = b"1.5, 4, 'it\\'s, 5%' % fast\n? 2 Yes\n{2 yes}, {3}\n{0 7,1 4}\n"
    assert cells(ARFF + rows) == {
        "top speed": [1.5, None, 0, 7],
        "doors": ["4", "2", "2", "4"],
        "says": ["it's, 5%", "Yes", "yes", None],
    }


@pytest.mark.parametrize("row", [b"1,2", b"1,2,a,b", b"1,,a b", b"1,2,'a", b"{3 1}", b"{0}"])
def test_a_bad_arff_row_is_named(row):
    with pytest.raises(TableError, match="Line 8 "):
        read_table(ARFF + row)


def test_orange():
    assert cells(ORANGE) == {"kind": ["a", "b"], "size": [1.5, None], "code": ["1", "2"]}
    table = read_table(ORANGE)
    assert (table.target, table.reading.format) == ("kind", "orange")


def test_orange_with_its_header_on_one_line():
    content = b"cD#kind,size,D#code,i#x\na,1.5,1,0\nb,?,2,0\n"
    assert cells(content) == {"kind": ["a", "b"], "size": [1.5, None], "code": ["1", "2"]}
    assert read_table(content).target == "kind"


@pytest.mark.parametrize("names", [["C#", "F#", "#"], ["C#exam", "C#project", "item#2"]])
def test_a_hash_in_a_name_is_not_enough_for_orange(names):
    assert list(cells(f"{','.join(names)}\n1,2,a\n3,4,b\n".encode())) == names


def test_pasted_text():
    pasted = io.StringIO('what\tcost\r\n"big" one\t¥1,200.50\r\n"two\nlines"\t¥3\r\n')
    assert cells(pasted) == {"what": ['"big" one', "two\nlines"], "cost": [1200.5, 3]}


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_a_workbook_with_a_title_and_empty_edges(write):
    content = write([[None] * 4, [None, "试验", None, None], *([None, *row] for row in ROWS)])
    assert cells(content) == cells(content, header=3) == COLUMNS
    reading = read_table(content).reading
    assert (reading.format, reading.header, reading.sheet) == (write.__name__, 3, "Sheet1")


def test_the_choice_of_sheet():
    book = xlsx_book(cover=[["Notes"]], old=ROWS[:2], new=ROWS, empty=[])
    book["old"].sheet_state = "hidden"
    content = saved(book)
    assert cells(content) == COLUMNS
    assert read_table(content).reading.sheets == ("cover", "old", "new", "empty")
    assert cells(content, sheet="old")["ok"] == ["yes"]
    for name in ("absent", "empty"):
        with pytest.raises(TableError, match="cover, old, new"):
            read_table(content, sheet=name)


def test_dates_truth_values_and_merged_cells():
    day, moment = datetime.date(2024, 3, 1), datetime.datetime(2024, 3, 1, 8, 30)
    rows = [["when", "ok", "n"], [day, True, 1], [moment, None, 2], [moment.time(), False, 3]]
    book = xlsx_book(one=rows)
    book["one"].merge_cells("B2:B3")
    assert cells(saved(book)) == {
        "when": ["2024-03-01", "2024-03-01 08:30:00", "08:30:00"],
        "ok": ["TRUE", "TRUE", "FALSE"],
        "n": [1, 2, 3],
    }


def test_a_stored_number_is_not_reread_with_a_decimal_comma():
    assert cells(xlsx([["a", "b"], [1.234, "2,5"]])) == {"a": [1.234], "b": [2.5]}
    assert cells(xlsx([["a", "b"], [1.234, 2]]), decimal=",") == {"a": [1.234], "b": [2]}


def test_limits_on_workbooks():
    book = xlsx_book(one=ROWS)
    book["one"]["XFD1048576"].fill = openpyxl.styles.PatternFill("solid", "FF0000")
    assert cells(saved(book)) == COLUMNS
    book["one"]["XFD1048576"] = 1
    row = b"<table:table-row"
    repeats = row + b' table:number-rows-repeated="99999999"'
    for content in (saved(book), repacked(ods(ROWS), lambda _, part: part.replace(row, repeats))):
        with pytest.raises(TableError, match="stray cells"):
            read_table(content)
    with pytest.raises(TableError, match=r"Unpacked.*50 MB"):
        read_table(repacked(xlsx(ROWS), lambda _, part: part + b" " * 7_000_000))


def damaged(content, chance):
    changed = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(changed))
        changed[at : at + chance.choice([0, 1, 1, 1, 9])] = chance.choice(
            [b"\xff", b"\0", b"9", b"\n", b"\t", b",", b"'", b"{", b"}", b""]
        )
    return bytes(changed)


def inside(content, chance):
    """Damage to the cells, which the archive's checksums do not give away."""
    return repacked(
        content,
        lambda name, part: damaged(part, chance) if "sheet" in name or "content" in name else part,
    )


@pytest.mark.parametrize(
    ("content", "damage", "runs"),
    [
        pytest.param(ARFF + b"1,2,'a b'\n{0 1,2 c},{2}\n", damaged, 400, id="arff"),
        pytest.param(ORANGE, damaged, 400, id="orange"),
        pytest.param(b'\xef\xbb\xbf"a","b"\n1.5,"\'=x"\r\n,""\r\n', damaged, 400, id="download"),
        pytest.param(xls(ROWS), damaged, 30, id="xls"),
        pytest.param(xlsx(ROWS), damaged, 30, id="zip"),
        pytest.param(xlsx(ROWS), inside, 15, id="xlsx"),
        pytest.param(ods(ROWS), inside, 15, id="ods"),
    ],
)
def test_damage_gives_a_table_or_a_refusal(content, damage, runs):
    chance = random.Random(0)
    for _ in range(runs):
        try:
            table = read_table(damage(content, chance))
        except TableError:
            continue
        assert len(table.frame) > 0
        assert table.target in table.frame.columns
