"""Photograph the lessons' thumbnails from a running app.

    python -m scripts.thumbnails http://localhost:8501 [lesson ...]

A thumbnail shows the picture of the lesson's first stop, with its answer revealed.
"""

import argparse
import io
import sys

from PIL import Image, ImageChops, ImageOps
from playwright.sync_api import Page, sync_playwright

from tests.browser.driver import launch
from viz.lessons.files import Lesson, all_lessons

SIZE = (600, 250)
MARGIN = 8
# Where a later stop, or another panel, says more about the lesson.
STOPS = {
    "one-update": 3,
    "id-column": 2,
    "learning-rate": 3,
    "regression": 2,
    "missing-values": 2,
    "boosting": 3,
    "forest": 2,
    "overfitting": 2,
    "separable-xor": 2,
    "logistic": 3,
}
PANELS = dict.fromkeys(["regression", "pruning", "costs", "overfitting"], ".ss-plot")
FINISHED = {"information-gain"}
CLUTTER = ".ss-area button, .ss-toolbar, .ss-caption { visibility: hidden }"


def photograph(page: Page, address: str, lesson: Lesson) -> Image.Image:
    number = STOPS.get(lesson.name, 1)
    # A tree's plot shares its column, so it needs a taller window.
    page.set_viewport_size({"width": 1366, "height": 1000 if lesson.name in PANELS else 600})
    page.goto(f"{address}/lessons?lesson={lesson.name}&stop={number}&lang=en")
    page.locator(".ss-player[aria-busy=false]").wait_for()
    if lesson.stops[number - 1].texts["answer"]:
        page.keyboard.press("PageDown")
    if lesson.name in FINISHED:
        page.keyboard.press("End")
    panel = page.locator(f"{PANELS.get(lesson.name, '.ss-area')}:visible").first
    page.wait_for_timeout(900)  # for the picture to come to rest
    shot = Image.open(io.BytesIO(panel.screenshot(style=CLUTTER))).convert("RGB")
    shot = ImageOps.crop(shot, MARGIN)  # the panel's frame
    shot = shot.crop(ImageChops.invert(shot).getbbox())
    return ImageOps.expand(ImageOps.contain(shot, SIZE, Image.Resampling.LANCZOS), MARGIN, "white")


def main() -> None:
    parser = argparse.ArgumentParser(description="Photograph the lessons' thumbnails.")
    parser.add_argument("address", help="of the running app")
    parser.add_argument("names", nargs="*", help="of lessons; all if none is given")
    asked = parser.parse_args()
    lessons, problems = all_lessons()
    if problems:
        sys.exit("\n".join(problems))
    with sync_playwright() as playwright:
        browser = launch(playwright, "chromium-headless-shell")
        page = browser.new_page(color_scheme="light")
        for lesson in lessons:
            if not asked.names or lesson.name in asked.names:
                lesson.thumbnail.parent.mkdir(exist_ok=True)
                picture = photograph(page, asked.address.rstrip("/"), lesson)
                picture.save(lesson.thumbnail, quality=80, method=6)
                print(lesson.thumbnail)


if __name__ == "__main__":
    main()
