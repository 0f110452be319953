"""Tables kept in the browser, which is played here by a dict."""

import json

import pytest

from tests.pages import board_of, checked, link_of, notices, open_page, payload, uploaded, widget
from viz.core.tables import kept
from viz.core.tables.drawing import Drawing
from viz.core.tables.kept import Kept
from viz.core.tables.task import CannotRunError

GOOD, WRONG = b"x;y\n1,5;a\n2,5;b\n9;b\n", b"c,d\n1.5,u\n2.5,v\n"


def in_browser(app, stored, refuses=False):
    """Do what the page asks of `player/kept.js`, and answer."""
    asked = payload(app)["kept"]
    ids = [record["id"] for record in asked["save"].values()]
    stored |= {} if refuses else dict(zip(ids, asked["save"].values(), strict=True))
    for id in asked["drop"]:
        stored.pop(id, None)
    reply = {"list": list(stored.values()), "dropped": asked["drop"], "wanted": asked["want"]}
    reply |= {"saved": [] if refuses else list(asked["save"]), "refused": ids if refuses else []}
    app.session_state["visitor"].shelf.receive(reply | {"record": stored.get(asked["want"])})
    return checked(app.run())


def reloaded(app, stored, page="tree"):
    in_browser(app, stored)
    return in_browser(open_page(page, **link_of(app)), stored)


def test_a_reload_returns_to_the_same_upload_and_settings():
    app = uploaded("tree", GOOD, depth=1, missing="9")
    again = reloaded(app, {})
    assert (board_of(again), link_of(again)) == (board_of(app), link_of(app))
    assert "Upload that file" in notices(in_browser(open_page("tree", **link_of(app)), {}))


def test_a_drawing_is_kept_once_however_often_it_changes():
    app, stored, ids = open_page(data="drawn"), {}, set()
    for points in ([[1, 2, 0]], [[1, 2, 0], [3, 4, 1]]):
        app.session_state["visitor"].event = {"kind": "draw", "points": points}
        ids.add(link_of(in_browser(app.run(), stored))["kept"])
    assert len(stored) == len(ids) == 1
    assert board_of(reloaded(app, stored, ""))["panels"]["plot"]["editor"]["points"] == points
    assert "not in this browser" in notices(in_browser(open_page(**link_of(app)), {}))


def test_the_wrong_file_leaves_the_good_one_in_the_menu_until_it_is_forgotten():
    app = in_browser(uploaded("tree", GOOD, categories="x"), stored := {})
    good, board = link_of(app)["kept"], board_of(app)
    in_browser(app.get_by_key("upload").upload("own.csv", WRONG).run(), stored)
    assert widget(app, "data").options[:2] == ["own.csv", "own.csv (2)"]
    assert board_of(in_browser(widget(app, "data").set_value(good).run(), stored)) == board
    in_browser(app.get_by_key("forget-all").click().run(), stored)
    in_browser(app.get_by_key("forget-nothing").click().run(), stored)
    assert len(stored) == 2
    app.get_by_key("forget-all").click().run()
    in_browser(app.get_by_key("forget").click().run(), stored)
    assert (stored, link_of(app)) == ({}, {"data": "job-offers"})
    assert not app.session_state["visitor"].own_tables


def test_a_table_that_is_not_kept_says_so(monkeypatch):
    assert "would not keep" in notices(in_browser(uploaded("tree", GOOD), {}, refuses=True))
    monkeypatch.setattr(kept, "MOST_BYTES", 10)
    app = uploaded("tree", GOOD)
    assert "too large to keep" in notices(app)
    assert payload(app)["kept"]["save"] == {}


@pytest.mark.parametrize(
    ("change", "words"),
    [({"version": 2}, "newer"), ({"kind": "x"}, "cannot be read"), ({"table": "AAAA"}, "damaged")],
)
def test_a_record_that_cannot_be_used_is_explained(change, words):
    record = json.loads(json.dumps(Kept("id", "drawn", Drawing().source()).record))
    assert Kept.of(record).source.drawing == Drawing()
    with pytest.raises(CannotRunError, match=words):
        Kept.of(record | change)


def test_settings_outlast_a_change_of_kind_and_an_upload():
    codes = b"salary,near,offer\n0,1,no\n1,0,yes\n2,1,yes\n0,0,no\n2,0,yes\n1,1,no\n"
    app = uploaded("tree", codes, choices="r=near", costs="0,2,1,0")
    link = link_of(app.get_by_key("codes-number").click().run())
    assert (link["choices"], link["costs"]) == ("r=near", "0,2,1,0")
    app = open_page("boosting", learner="cart", depth=3)
    assert link_of(app.get_by_key("upload").upload("own.csv", codes).run())["depth"] == "3"
