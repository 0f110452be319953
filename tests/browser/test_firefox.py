"""What differs most between browsers: styles, MathML, modules and a notebook's frame."""

import os
import shutil

import pytest
from marionette_driver import By
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.browser.driver import PATIENCE
from viz.view import show

READY = "[data-testid=player][aria-busy=false]"
IS_STACKED = """
  const [above, below] = [...arguments[0].children].map((part) => part.getBoundingClientRect());
  return above.height > 0 && above.top + above.height / 2 < below.top;
"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not installed")
    log = tmp_path_factory.mktemp("firefox") / "log"
    firefox = Marionette(bin=program, port=0, headless=True, gecko_log=str(log))
    try:
        firefox.start_session()
        firefox.set_window_rect(width=1366, height=854)
        firefox.timeout.implicit = PATIENCE / 1000
        yield firefox
    finally:
        firefox.cleanup()


def find(firefox, selector):
    return firefox.find_element(By.CSS_SELECTOR, selector)


def step_forward(firefox):
    find(firefox, f"{READY}[data-step='0'] [data-testid=sentence]").click()
    keyboard = firefox.actions.sequence("key", "keyboard")
    keyboard.key_down(Keys.ARROW_RIGHT).key_up(Keys.ARROW_RIGHT).perform()
    return find(firefox, f"{READY}[data-step='1']")


def test_the_app_is_styled_and_its_fractions_are_stacked(firefox, server):
    firefox.navigate(f"{server}/tree?data=weather")
    assert "0.247" in find(firefox, READY).text
    assert firefox.execute_script(IS_STACKED, [find(firefox, "[data-testid=working] mfrac")])
    tree, working = (find(firefox, f"[data-testid={name}]").rect for name in ("tree", "working"))
    assert working["x"] >= tree["x"] + tree["width"]
    assert "humidity" in step_forward(firefox).text


@pytest.mark.parametrize("in_a_cell", [False, True])
def test_an_exported_plot_plays(firefox, tmp_path, in_a_cell):
    view, file = show("/?data=li-hang&unit=update"), tmp_path / "run.html"
    if in_a_cell:
        file.write_text(f"<!doctype html><meta charset=utf-8>{view._repr_html_()}", "utf-8")
    else:
        view.save(file)
    firefox.navigate(file.as_uri())
    if in_a_cell:
        firefox.switch_to_frame(find(firefox, ".splitstep iframe"))
    step_forward(firefox)
    assert find(firefox, ".ss-marks .ss-mark-after").rect["width"] > 0
