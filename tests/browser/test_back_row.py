"""Trees as the back row sees them on a projector."""

from xml.etree import ElementTree

import pytest

from .saving import saved

WIDTH, HEIGHT = 1366, 768

MEASURE = """(trees) => trees.map((tree) => {
  const canvas = tree.querySelector(".ss-canvas").getBoundingClientRect();
  const texts = [...tree.querySelectorAll("text")].filter((text) => text.getBBox().width);
  const isCut = (text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    return left < canvas.left || right > canvas.right || top < canvas.top || bottom > canvas.bottom;
  };
  const size = (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
  return {
    area: tree.clientWidth * tree.clientHeight,
    size: Math.min(...texts.map(size)),
    cut: texts.filter(isCut).map((text) => text.textContent),
  };
})"""
SCROLLS = (
    "(each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth"
)


@pytest.mark.parametrize(
    ("link", "share"),
    [
        ("/tree?data=weather", 0.4),
        ("/tree?data=wisconsin&algorithm=cart", 0.4),
        ("/tree?data=wine&algorithm=c45&depth=none", 0.4),
        ("/tree?data=wisconsin&algorithm=cart&pin=data%3Dwisconsin%26algorithm%3Dc45", 0.4),
        ("/compare?data=wine", 0.4),
        ("/boosting?data=diabetes-progression&depth=3&rounds=3", 0.14),
    ],
)
def test_trees_are_large_and_whole_labels_can_be_read(app, link, share):
    app.open(link)
    for step in range(app.steps):
        app.at_step(step)
        trees = app.tree.evaluate_all(MEASURE)
        assert sum(tree["area"] for tree in trees) >= share * WIDTH * HEIGHT
        assert min(tree["size"] for tree in trees) >= 12, step
        assert not any(tree["cut"] for tree in trees), step
        assert not (app.working.count() and app.working.evaluate(SCROLLS)), step
        app.press("ArrowRight")
    box = app.player.bounding_box()
    assert box["y"] + box["height"] <= HEIGHT


def test_a_saved_picture_has_the_nodes_that_are_folded_on_screen(app, tmp_path):
    app.open("/tree?data=diabetes-progression&features=bmi&depth=7").press("End")
    app.at_step(app.steps - 1)
    assert app.tree.locator(".ss-node").count() < 63 < app.steps
    texts = ElementTree.parse(saved(app, "svg", tmp_path)).getroot().itertext()
    assert list(texts).count("bmi") == app.steps // 2  # the splits of a tree with two branches
