"""What only the widgets do: they edit the link, and it follows the visitor."""

import re

import pytest

from algorithms import progress
from tests.boards import board_of as pure_board
from tests.boards import scene_of, sentence, steps_of
from tests.pages import (
    board_of,
    checked,
    chosen,
    html,
    link_of,
    notices,
    open_page,
    payload,
    widget,
)
from viz.core import recorded
from viz.core.board import HASTE
from viz.lessons.files import FOLDER_VARIABLE
from viz.shell import progress as bar
from viz.shell import widgets
from viz.shell.visitor import Visitor
from viz.topics import TOPICS, topic_of

CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.mark.parametrize("page", TOPICS)
def test_a_page_shows_the_board_of_its_link(page):
    query = {"data": "weather-numeric", "features": "humidity,outlook", "lang": "zh"}
    app = open_page(page.replace("linear", ""), **query)
    assert board_of(app) == pure_board(scene_of(page, **query))
    assert link_of(app) == query


def test_the_menu_of_batches_sets_their_size():
    app = open_page(algorithm="adaline")
    widget(app, "batches").set_value("Mini-batch").run()
    assert link_of(widget(app, "batch").set_value(4).run())["batch"] == "4"
    assert link_of(widget(app, "batches").set_value("Stochastic: row by row").run())["batch"] == "1"


def test_a_drawing_with_its_features_swapped_offers_the_way_back():
    app = open_page(data="drawn", features="x2,x1")
    assert "editor" not in board_of(app)["panels"]["plot"]
    next(button for button in app.button if button.label == "Back to drawing").click().run()
    assert "editor" in board_of(app)["panels"]["plot"]


def test_a_run_beyond_the_budget_is_stopped_with_a_message(monkeypatch):
    monkeypatch.setattr(bar, "QUIET_SECONDS", 0)
    monkeypatch.setattr(bar, "BUDGET_SECONDS", -1)
    assert "stopped at the limit" in notices(open_page("tree", data="moons", data_seed=451))
    assert progress.watcher.get() is None


def test_id3_on_a_quantity_offers_cart():
    app = open_page("tree", data="curve", algorithm="id3")
    assert "CART can predict it" in notices(app)
    [cure] = [button for button in app.button if button.label == "Use CART"]
    assert board_of(cure.click().run())["panels"]["plane"]["title"] == "Fit"


def test_the_preset_keeps_the_costs():
    app = open_page("boosting", data="wine", costs="0,1,1,5,0,1,1,1,0")
    [preset] = [button for button in app.button if button.label == "C5.0-style"]
    link = chosen(checked(preset.click().run()))
    assert {"learner=c45", "pruning=error-based", "costs=0,1,1,5,0,1,1,1,0"} <= set(link.split("&"))
    assert "What the costs change" in " ".join(each.proto.body for each in app.main.get("html"))


def test_a_lesson_opens_from_its_link_and_a_widget_strays_from_it():
    app = open_page("lessons", lesson="information-gain")
    assert "0.725" in payload(app)["lesson"]["answer"]
    app = open_page("tree", lesson="information-gain")
    assert payload(widget(app, "algorithm").set_value("cart").run())["lesson"]["strayed"]


def test_an_own_lesson_needs_no_thumbnail_and_its_title_stays_text(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    lesson = 'title = "<b>Mine</b>"\n[[stop]]\nlink = "/tree"\nlook = "Look."'
    (tmp_path / "mine.toml").write_text(lesson, "utf-8")
    assert "&lt;b&gt;Mine" in html(open_page("lessons"))


@pytest.mark.parametrize("page", ["data", "lessons"])
def test_a_page_without_a_board_is_in_chinese(page):
    assert CHINESE.search(html(open_page(page, lang="zh")))


def test_a_changed_setting_goes_into_the_link():
    app = open_page("tree", data="weather")
    widget(app, "depth").set_value(1).run()
    assert chosen(app) == "data=weather&depth=1"
    assert board_of(app)["run"]["steps"] == 4


def test_the_table_follows_from_page_to_page_and_a_link_wins():
    visitor = Visitor()
    visitor.arrive("tree", {"data": "wine", "features": "ash,hue", "depth": "2"})
    assert visitor.arrive("linear", {}) == {"data": "wine", "features": "ash,hue"}
    assert visitor.arrive("tree", {})["depth"] == "2"
    assert visitor.arrive("linear", {"data": "xor"}) == {"data": "xor"}


def test_a_link_to_an_upload_asks_for_the_file_and_keeps_its_settings():
    app = open_page("tree", data="upload", target="a", depth=1)
    assert "Upload that file" in notices(app)
    app.get_by_key("missing-upload").upload("own.csv", b"a,b\nx,p\ny,q\nx,p\n").run()
    assert [label["name"] for label in board_of(app)["classes"]] == ["x", "y"]
    assert chosen(app) == "data=upload&depth=1&target=a"


def test_a_failed_upload_changes_nothing():
    app = open_page("tree", data="weather", depth=1)
    app.get_by_key("upload").upload("bad.csv", b"a,b\n1,2\n1,2,3\n3,4\n").run()
    assert "bad.csv" in notices(app)
    assert "Data page" in notices(app)
    assert chosen(app) == "data=weather&depth=1"


def test_a_closed_fold_builds_no_widgets():
    app = open_page("tree")
    assert "min_leaf:en" not in [box.key for box in app.number_input]
    assert link_of(widget(app, "min_leaf").set_value(2).run())["min_leaf"] == "2"


def test_after_a_change_a_long_run_sends_its_epochs_ahead():
    app = open_page(data="iris")
    assert "pending" not in board_of(app)
    ahead = board_of(widget(app, "eta").set_value(0.5).run())
    whole = pure_board(scene_of(data="iris", eta=0.5))
    assert "pending" in ahead
    assert "pending" not in whole
    assert len(str(ahead)) < len(str(whole)) / 2
    by_epoch = steps_of((ahead, {}), (whole, {}))
    early, late = ([(step["sentence"], step["working"]) for step in steps] for steps in by_epoch)
    assert early == late


@pytest.mark.parametrize(
    ("page", "query"),
    [("tree", {}), ("compare", {}), ("boosting", {"rounds": 30}), ("forest", {"tree": 1})],
)
def test_in_haste_a_long_run_sends_its_first_and_last_steps_ahead(page, query, monkeypatch):
    monkeypatch.setattr(recorded, "SLOW_BYTES", 0)
    scene = scene_of(page, data="wine", **query)
    whole, ahead = scene.board, topic_of(page)(scene.settings).board(HASTE)
    assert "pending" in ahead
    assert not any(ahead["run"]["frames"][1:-1])
    assert [sentence(ahead, end) for end in (0, -1)] == [sentence(whole, end) for end in (0, -1)]


def test_a_widget_reports_only_real_changes_even_two_before_it_is_drawn_again(monkeypatch):
    state, drawn, heard = {}, {}, []
    monkeypatch.setattr(widgets.st, "session_state", state)
    widgets.bound(lambda label, **options: drawn.update(options), "Depth", "depth", 3, heard.append)
    for sent in (3, 4, 4, 3):
        state[drawn["key"]] = sent
        drawn["on_change"]()
    assert heard == [4, 3]
