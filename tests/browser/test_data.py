from urllib.parse import urlencode

from playwright.sync_api import expect


def open_data(app, query):
    app.page.goto(f"{app.address}/data?{query}")
    expect(app.page.locator(".js-plotly-plot .point").first).to_be_attached()
    app.settle()


def retype(app, row, text):
    """Type over the last column. The grid is a canvas, so cells are reached by keys."""
    app.page.locator(".dvn-scroller").click(position={"x": 150, "y": 50 + 30 * row})
    for key in ("End", "Enter"):
        app.page.wait_for_timeout(300)
        app.press(key)
    box = app.page.locator("#portal textarea")
    box.fill(text)
    box.press("Enter")


def test_edits_follow_to_the_tree_and_can_be_undone(app):
    open_data(app, "data=weather")
    place = app.page.locator(".dvn-scroller").bounding_box()
    for row, (text, classes) in enumerate([("maybe", 3), ("<b>never</b>", 4)]):
        retype(app, row, text)
        expect(app.page.locator(".ss-glance").last).to_contain_text(f"{classes} categories")
        app.settle()
    app.link_has(data="edited")
    assert app.page.locator(".dvn-scroller").bounding_box() == place
    app.go_to("Trees")
    expect(app.player).to_contain_text("<b>never</b>")
    app.go_to("Data")
    app.page.get_by_role("button", name="Undo all edits").click()
    app.link_has(data="weather")
    expect(app.page.locator(".ss-glance").last).to_contain_text("2 categories")


def test_settings_outlast_an_edit_and_both_outlast_a_reload(app):
    chosen = {"costs": "0,5,1,0", "choices": "r=windy", "features": "outlook,windy"}
    app.open("/tree?data=weather&" + urlencode(chosen)).go_to("Data")
    expect(app.page.locator(".js-plotly-plot .point").first).to_be_attached()
    app.settle()
    retype(app, 2, "no")
    app.link_has(data="edited")
    app.settle()
    app.choose("Table", "Weather (play tennis)")
    app.link_has(data="weather")
    app.settle()
    app.choose("Table", "Weather (play tennis) (edited)")
    app.link_has(data="edited")
    app.go_to("Trees")
    app.link_has(data="edited", **chosen)
    app.settle()
    app.page.reload()
    expect(app.tree).to_contain_text("6 : 8")  # One more day is a "no".
    app.link_has(data="edited", **chosen)


def test_deleting_a_row_of_a_small_table_keeps_the_other_edits(app):
    open_data(app, "data=weather&lang=zh")
    target, heading = app.page.locator(".ss-glance").last, app.page.locator(".ss-report").first
    retype(app, 0, "maybe")
    expect(target).to_contain_text("3 个类别")
    assert "edited" not in heading.inner_text()
    app.settle()
    app.page.locator(".dvn-scroller").click(position={"x": 15, "y": 50 + 30 * 3})
    app.page.wait_for_timeout(300)
    app.press("Delete")
    expect(heading).to_contain_text("13 行")
    app.settle()
    retype(app, 1, "never")
    expect(target).to_contain_text("4 个类别")
    expect(heading).to_contain_text("13 行")


def test_what_is_typed_among_numbers_is_kept_and_explained(app):
    open_data(app, "data=diabetes-progression&matrix=age,bmi")
    retype(app, 0, "1,234")
    expect(app.page.locator(".ss-notice")).to_have_text("In “progression”, 1,234 is read as 1234.")
    app.settle()
    retype(app, 1, "high")
    expect(app.page.locator(".ss-notice-warning")).to_contain_text("missing: “high” (progression)")
    expect(app.page.get_by_text("1 row has no “progression”")).to_be_visible()


def test_a_click_chooses_two_features_and_menus_follow_the_file(app):
    open_data(app, "data=iris")
    expect(app.page.locator(".modebar")).to_have_count(0)
    plot = app.page.locator(".nsewdrag").last
    plot.hover(force=True)
    app.page.wait_for_timeout(300)
    plot.click(force=True)
    app.link_has(features="petal_length,petal_width")
    for name, mark, guess in (("one.csv", ",", "Comma"), ("two.csv", ";", "Semicolon")):
        app.upload(name, "x,y\n1,a\n2,b\n".replace(",", mark).encode())
        expect(app.page.get_by_role("combobox", name="Table")).to_have_value(name)
        separator = app.page.get_by_role("combobox", name="Separator")
        expect(separator).to_have_value(f"{guess} (guessed)")
    app.settle()
    top = app.page.locator(".dvn-scroller").bounding_box()["y"]
    retype(app, 0, "c")
    app.link_has(data="edited")
    app.settle()
    assert app.page.locator(".dvn-scroller").bounding_box()["y"] == top
