import html
import io
import json
import math
import re
import zipfile
from xml.etree import ElementTree

import pandas as pd
import pytest

from viz.calls import opened, refusing
from viz.commands import homework
from viz.homework.folder import files_of
from viz.homework.roster import Student, numbered, read_roster

ODD = ["a~b#}{1:SA:=x}", "<img src=x>&amp;", "=c\\"]
STUDENTS = [Student("007", "=1+1<script>"), Student("CON", "李雷 & {1:SA:=x}\x01/..")]
QTI = {"": "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"}


def made(link, students=STUDENTS[:1], seed="0", table=None):
    topic, _position = opened(link, table, {})
    with refusing(topic.settings.lang):
        return dict(files_of(topic, students, seed))


@pytest.fixture(scope="module")
def odd():
    columns = [["p{#1}", "q"], ["]]>", "<b>"], ["u", "v"], ["yes", "no"]]
    table = pd.DataFrame(dict(zip([*ODD, "y"], columns, strict=True)))
    return made("/tree", STUDENTS, table=table)


def entropy(column, base=2):
    return -sum(p * math.log(p, base) for p in column.value_counts(normalize=True))


def table_in(page):
    rows = re.findall("<tr>(.*?)</tr>", page)
    head, *body = ([html.unescape(c) for c in re.findall("<t[hd].*?>(.*?)</t", r)] for r in rows)
    return pd.DataFrame(body, columns=head)


def gains(table):
    return [
        entropy(table.y)
        - sum(len(y) / len(table) * entropy(y) for _v, y in table.y.groupby(table[x]))
        for x in ODD
    ]


def boxes(text):
    """Each box's kind, and its alternatives as Moodle decodes them: sign, answer and feedback."""
    for kind, inside in re.findall(r"\{\d*:([A-Z]+):(.*?)\}", text):
        parts = (re.fullmatch("(=|%0%)(.+?)(?:(?<!&)#(.*))?", a) for a in inside.split("~"))
        yield kind, [tuple(map(html.unescape, each.groups(""))) for each in parts]


def test_moodle_marks_the_table_that_it_shows_and_names_a_slip(odd):
    category, *questions = ElementTree.fromstring(odd["moodle.xml"])
    assert [each.get("type") for each in (category, *questions)] == ["category", "cloze", "cloze"]
    text = questions[0].findtext("questiontext/text")
    table, found = table_in(text), list(boxes(text))
    assert [kind for kind, _alternatives in found] == ["NUMERICAL"] * 7 + ["MULTICHOICE"]
    assert text.count("{") == 8

    def first_to_fit(box, number):
        for sign, answer, feedback in found[box][1]:
            value, margin = map(float, answer.split(":"))
            if abs(number - value) <= margin:
                return sign, feedback
        return None

    for box, right in enumerate([entropy(table.y), *gains(table)]):
        assert first_to_fit(box, float(f"{right:.3g}")) == ("=", "")
    assert "You used ln" in first_to_fit(0, entropy(table.y, math.e))[1]
    assert first_to_fit(0, 7) is None
    assert [answer for _sign, answer, _said in found[-1][1]] == [html.escape(x) for x in ODD]


def test_canvas_has_a_quiz_for_each_student_with_one_range_to_a_question(odd):
    package = zipfile.ZipFile(io.BytesIO(odd["canvas.zip"]))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    paths = [each.get("href") for each in manifest.findall(".//{*}file")]
    quiz, _other = (ElementTree.fromstring(package.read(path)) for path in paths)
    assert quiz[0].get("title").endswith("007 · =1+1<script>")
    opening, *items = quiz.findall(".//item", QTI)
    table = table_in(opening.findtext(".//mattext", namespaces=QTI))
    for item, right in zip(items, [entropy(table.y), *gains(table)], strict=False):
        [low], [high] = (item.findall(f".//{end}", QTI) for end in ("vargte", "varlte"))
        assert right - 0.01 < float(low.text) < right < float(high.text) < right + 0.01
    assert "You used ln" in items[0].findtext("itemfeedback//mattext", namespaces=QTI)
    assert len({item.get("ident") for item in items}) == 8


def test_a_sheet_has_the_problem_and_nothing_of_the_key(odd):
    [name] = (name for name in odd if name.startswith("sheets/001"))
    sheet = odd[name].partition("<body>")[2].partition("</style>")[2]
    table = table_in(sheet)
    assert table.shape == (12, 5)
    assert "ID3; log₂" in sheet
    assert not re.search(r"\d\.\d|table=|href", sheet)
    assert "At the root: which feature" not in sheet  # The next questions name it.
    assert f"{gains(table)[0]:.4g}" in odd["key.html"]
    assert f"{gains(table)[0]:.4g}" in odd[name.replace("sheets", "solutions")]


def test_names_stay_text(odd):
    assert all(re.fullmatch(r"(\w+/)?[\w-]+\.\w+", name) for name in odd)
    pages = [text for name, text in odd.items() if name.endswith(".html")]
    assert not any("<script" in page or "<img src=x" in page for page in pages)
    assert '"007","\'=1+1<script>"' in odd["answers.csv"].decode()


def test_a_neurons_sheet_is_enough_to_find_the_first_z():
    files = made("/?eta=0.5&notation=theta&bias_at=last")
    sheet = html.unescape(files["all-sheets.html"]).replace("−", "-")
    start = re.search(r"order \(x1, x2, threshold\), and start at \((.*?)\)", sheet)[1]
    (w1, w2, theta), row = map(float, start.split(",")), table_in(sheet).iloc[0]
    stored = json.loads(files["homework.json"])["students"][0]["questions"][0]
    assert stored["value"] == pytest.approx(w1 * int(row.x1) + w2 * int(row.x2) - theta)
    assert "Rate η: 0.5" in sheet
    assert "“+” is the positive class" in sheet


def test_the_seed_and_the_id_settle_a_table():
    first, again, other = (made("/boosting", numbered(2), seed) for seed in "aab")
    assert first == again
    assert len({first["sheets/001.html"], other["sheets/001.html"]}) == 2
    assert not table_in(first["sheets/001.html"]).equals(table_in(first["sheets/002.html"]))
    late = made("/boosting", [Student("0"), Student("2")], "a")
    assert late["sheets/002.html"] == first["sheets/002.html"]


def test_no_row_of_a_sheet_is_set_aside_for_pruning():
    files = made("/tree?pruning=reduced-error")
    stored = json.loads(files["homework.json"])["students"][0]["questions"][0]
    assert stored["value"] == pytest.approx(entropy(table_in(files["all-sheets.html"]).blooms))


@pytest.mark.parametrize(
    ("content", "students"),
    [
        (b"Ada King\nBo Li\n", [("1", "Ada King"), ("2", "Bo Li")]),
        (b"007\n012\n", [("007", ""), ("012", "")]),
        (b"Ada King\t007\n", [("007", "Ada King")]),
        (b'Student,ID,Section\n"King, Ada",007,2\n', [("007", "King, Ada")]),
        (b"First name;Surname;ID number;Email address\nAda;King;;a@b", [("a@b", "Ada King")]),
        (
            "姓名,学号\n李雷,2024001\n韩梅梅,2024002".encode("gbk"),
            [("2024001", "李雷"), ("2024002", "韩梅梅")],
        ),
    ],
)
def test_rosters(content, students):
    assert read_roster(content) == students


def test_the_command_writes_a_folder_once(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("viz.commands.QUIET_SECONDS", 0)
    arguments = ["/boosting", "--students", "2", "-o", str(folder := tmp_path / "a" / "week")]
    assert homework.main(arguments) == 0
    assert "50%" in capsys.readouterr().err
    (folder / "answers.csv").write_text("filled in", encoding="utf-8")
    assert homework.main(arguments) == 1
    assert "already exists" in capsys.readouterr().err
    assert (folder / "answers.csv").read_text(encoding="utf-8") == "filled in"


@pytest.mark.parametrize(
    ("link", "students", "reason"),
    [
        ("/tree", "0", "1 to 1000"),
        ("/tree", "9" * 12, "1 to 1000"),
        ("/tree", "absent.csv", "cannot be opened"),
        ("/tree", "twice.csv", "Lines 2 and 3"),
        ("/compare", "2", "no problems"),
        ("/tree?depth=0", "200", "Loosen the limits"),
    ],
)
def test_a_refusal_leaves_nothing(link, students, reason, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (roster := tmp_path / "twice.csv").write_bytes(b"id\n007\n7\n")
    assert homework.main([link, "--students", students, "-o", "week"]) == 1
    assert reason in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [roster]


def test_a_logistic_sheet_gives_all_that_its_first_update_needs():
    files = made("/?algorithm=logistic&eta=1&l2=0.25&batch=1&weights=0,2,-2", numbered(1))
    sheet = files["sheets/001.html"]
    assert "Rate η: 1; L2 penalty λ: 0.25; Rows in a batch: 1" in sheet

    _row, *x, label = table_in(sheet).iloc[0]
    x1, x2 = (float(each.replace("−", "-")) for each in x)
    error = (label == "+") - 1 / (1 + math.exp(-(2 * x1 - 2 * x2)))
    by_hand = [error, 2 + error * x1 - 0.25 * 2, -2 + error * x2 + 0.25 * 2]
    [student] = json.loads(files["homework.json"])["students"]
    key = {each["key"]: each["value"] for each in student["questions"]}
    assert key["1/weights"] == pytest.approx(by_hand)
