"""Record the README's animation from the running app: `python -m scripts.demo`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import App, launch, serve

FILE = Path(__file__).resolve().parent.parent / "docs" / "images" / "demo.gif"
SCENES = [
    ("/?data=blobs&size=40&data_seed=69&noise=0.3&margin=0&unit=update", 900),
    ("/tree?data=weather", 1500),
]
MOST_STEPS, LAST_STEP_MS = 12, 2500


def main() -> None:
    frames, durations = [], []
    with sync_playwright() as playwright, serve() as address:
        browser = launch(playwright, "chromium-headless-shell")
        app = App(browser.new_page(viewport={"width": 1366, "height": 768}), address)
        for link, milliseconds in SCENES:
            app.open(link)
            for step in [*range(min(app.steps - 1, MOST_STEPS)), None]:
                app.press("End" if step is None else "ArrowRight" if step else "Home")
                app.page.wait_for_timeout(450)
                frames.append(
                    Image.open(io.BytesIO(app.page.screenshot()))
                    .convert("RGB")
                    .quantize(dither=Image.Dither.NONE)
                )
                durations.append(LAST_STEP_MS if step is None else milliseconds)
    frames[0].save(FILE, save_all=True, append_images=frames[1:], duration=durations, loop=0)


if __name__ == "__main__":
    main()
