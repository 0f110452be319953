"""Using the widgets in tests, without a browser. What needs none is tested on boards."""

import base64
import json
import re
import zlib
from urllib.parse import parse_qsl

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from tests.conftest import ROOT


def open_page(page="", **query):
    app = AppTest.from_file(str(ROOT / "viz" / "shell" / "main.py"), default_timeout=60)
    app._bidi_component_manager = BidiComponentManager()  # Its own would scan every package.
    app.query_params.update({name: str(value) for name, value in query.items()})
    if page:
        app._page_hash = calc_hash(page)  # `switch_page` knows only pages that are files.
    return checked(app.run())


def checked(app):
    assert not app.exception, app.exception[0].message
    return app


def payload(app):
    [component] = [
        each for each in checked(app).get("bidi_component") if each.proto.component_name == "player"
    ]
    return json.loads(component.proto.json)


def board_of(app):
    sent = payload(app)
    assert sent["board"], sent["notices"]
    return json.loads(zlib.decompress(base64.b64decode(sent["board"])))


def link_of(app):
    return dict(parse_qsl(payload(app)["link"]))


def chosen(app):
    """The link, without the id under which the browser keeps its table."""
    return re.sub(r"&kept=\w+", "", payload(app)["link"])


def notices(app):
    return " ".join(notice["text"] for notice in payload(app)["notices"])


def widget(app, name):
    """Its fold is opened, if need be."""
    try:
        return app.get_by_key(f"{name}:en")
    except KeyError:
        for key in app.session_state:
            if key.startswith("fold-"):
                app.session_state[key] = True
        return app.run().get_by_key(f"{name}:en")


def uploaded(page, content, **query):
    app = open_page(page, data="upload", **query)
    return checked(app.get_by_key("missing-upload").upload("own.csv", content).run())


def html(app):
    return " ".join(element.proto.body for element in app.main.get("html"))
