from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.driver import serve


def test_the_app_works_under_a_sub_path_and_recovers_from_a_restart(new_app):
    flag = "--server.baseUrlPath=course/ml"
    with serve(flag) as address:
        app = new_app(f"{address}/course/ml").open("/?step=2")
        app.go_to("Trees")
        expect(app.tree).to_be_visible()
        app.open("/tree?data=weather&step=3").sidebar.get_by_text("CART", exact=True).click()
        expect(app.working).to_contain_text("Gini")
        app.press("Home", "ArrowRight")
        app.link_has(algorithm="cart", step=1)
        assert urlsplit(app.page.url).path == "/course/ml/tree"
        assert app.problems == []

    app.press("ArrowRight")  # Stepping needs no server.
    app.link_has(step=2)
    connection = app.page.get_by_test_id("stApp")
    expect(connection).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    with serve(flag, port=urlsplit(address).port):
        app.page.wait_for_event("load", timeout=45_000)
        app.at_step(2)
        app.settle()
        app.type_into("Greatest depth", 3)
        app.link_has(data="weather", algorithm="cart", depth=3, step=2)
        app.page.close()
    app.problems.clear()  # The browser logs each attempt to reconnect.
