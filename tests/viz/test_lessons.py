"""Lessons without a browser: their words, their numbers, and files that are broken."""

import re
import tomllib
from urllib.parse import parse_qsl

import pytest

from tests.boards import html, notices, open_page, payload, widget
from viz.lessons.files import BUILT_IN, FOLDER_VARIABLE, TEXTS, all_lessons

LESSONS, PROBLEMS = all_lessons()
OWN = 'title = "<b>Mine</b>"\n[[stop]]\nlink = "http://localhost:8501/tree?data=weather"\n'


def open_stop(name, number=1, page="lessons", **query):
    return open_page(page, lesson=name, stop=number, **query)


def words(app):
    return " ".join(payload(app)["lesson"][key] for key in TEXTS)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    return tmp_path


def test_every_lesson_has_a_thumbnail_and_the_same_facts_in_both_languages():
    assert not PROBLEMS
    assert all(lesson.thumbnail.stat().st_size < 30_000 for lesson in LESSONS)
    for path in BUILT_IN.glob("*.toml"):
        for stop in tomllib.loads(path.read_text(encoding="utf-8"))["stop"]:
            for text in filter(None, map(stop.get, TEXTS)):
                en, zh = (set(re.findall(r"\{.*?\}", text[code])) for code in ("en", "zh"))
                assert en == zh, text


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_every_stop_opens_with_its_numbers(lesson, lang):
    for number, stop in enumerate(lesson.stops, 1):
        page = stop.page.replace("linear", "")
        sent = payload(app := open_stop(lesson.name, number, page, lang=lang))
        assert sent["board"]
        assert not sent["notices"]
        assert (sent["lesson"]["stop"], sent["lesson"]["strayed"]) == (number, False)
        assert not re.search(r"[{}]", words(app))
        assert words(app).startswith(stop.texts["look"][lang].partition("{")[0])


@pytest.mark.parametrize(
    ("name", "number", "phrase"),
    [
        ("one-update", 3, "After 7 updates in all it stops at w = (1, 1), b = −3"),
        ("one-update", 4, "7 again"),
        ("versicolor", 1, "predicted 0 times, so 13 of its 13"),
        ("information-gain", 1, "0.725 against 0.610"),
        ("information-gain", 3, "0.628, against 0.461"),
        ("id-column", 3, "dividing by 3.322 leaves the ID a gain ratio of 0.301"),
        ("missing-values", 2, "0.467, 0.333 and 0.200"),
        ("pruning", 3, "Here, yes: 4 leaves, and a test accuracy of 84%"),
        ("boosting", 2, "α = 0.752, against 0.4236 and 0.6496"),
    ],
)
def test_numbers_are_the_textbooks(name, number, phrase):
    assert phrase in words(open_stop(name, number))


def test_other_settings_put_the_words_aside():
    app = open_stop("information-gain", page="tree")
    widget(app, "algorithm").set_value("cart").run()
    assert payload(app)["lesson"]["strayed"]
    assert "0." not in words(app)
    copied = open_page("tree", **dict(parse_qsl(payload(app)["link"])))
    assert payload(copied)["lesson"]["strayed"]


def test_an_unknown_lesson_or_stop_is_named():
    assert "no lesson called “gone”" in notices(open_stop("gone", page="tree"))
    assert "stop=x" in notices(open_page("tree", data="weather", lesson="xor", stop="x"))
    assert payload(open_stop("boosting", 50))["lesson"]["stop"] == 3


def test_an_own_lesson_falls_back_on_english_and_needs_no_thumbnail(folder):
    (folder / "mine.toml").write_text(OWN + 'look = "{gain:outlook} {gain:wind}"', "utf-8")
    assert "&lt;b&gt;Mine" in html(open_page("lessons"))
    app = open_stop("mine", lang="zh")
    assert payload(app)["lesson"]["look"] == "0.247 ?"
    assert "{gain:wind}" in notices(app)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("title = Mine", "line 1"),
        ('title = "Mine"', "“stop” is missing"),
        (OWN, "Stop 1: “look” is missing"),
        (OWN + 'look = "{gian}"', "{gian} is not a known fact"),
        (OWN + "look = 3", "takes a text"),
        (OWN + 'look = "a"\nanwser = "b"', "“anwser” is not one of"),
        (OWN + 'look = "a"\nthen = "end"', "takes a step’s number"),
        (OWN.replace("tree", "forest") + 'look = "a"', "does not lead to a page"),
        (OWN.replace("weather", "wether") + 'look = "a"', "data=wether"),
    ],
)
def test_a_broken_file_is_explained_and_hides_no_other(folder, content, reason):
    (folder / "broken.toml").write_text(content, "utf-8")
    lessons, [problem] = all_lessons()
    assert lessons == LESSONS
    assert "broken.toml" in problem
    assert reason in problem
