"""No test here opens a socket or a browser."""

import asyncio
import subprocess
import sys
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import pytest
from starlette.requests import Request
from streamlit import config, net_util
from streamlit.testing.v1.util import patch_config_options
from streamlit.web import bootstrap
from streamlit.web.server.server_util import is_url_from_allowed_origins

from tests.conftest import ROOT
from viz.shell import assets, launch

CONFIG = tomllib.loads((Path(__file__).parents[3] / ".streamlit/config.toml").read_text("utf-8"))


def in_a_new_loop(coroutine):
    """In another thread, as a browser test may have left this one's loop running."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()


@pytest.fixture(autouse=True)
def look_up(monkeypatch):
    monkeypatch.setattr(net_util, "get_external_ip", outside := Mock(return_value=None))
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: "192.0.2.7")
    monkeypatch.setattr(config, "is_manually_set", lambda name: name == "server.address")
    monkeypatch.setattr(launch.webbrowser, "open", Mock())
    monkeypatch.setattr(launch, "threading", Mock(Thread=at_once))
    return outside


def at_once(**options):
    return Mock(start=threading.Thread(**options).run)


def start(**server):
    async def serve():
        async with launch.launch(None):
            pass

    options = {f"server.{name}": value for name, value in server.items()}
    with patch_config_options({"server.port": 9000, "global.developmentMode": False} | options):
        in_a_new_loop(serve())


def test_the_app_is_opened_unless_the_server_is_headless(capsys):
    start(address="127.0.0.1", headless=True)
    assert capsys.readouterr().out == "Splitstep is at http://127.0.0.1:9000\n"
    start(address="0.0.0.0", headless=False, baseUrlPath="ml")
    launch.webbrowser.open.assert_called_once_with("http://localhost:9000/ml")
    assert "http://192.0.2.7:9000/ml" in capsys.readouterr().out


@pytest.mark.parametrize(("hidden", "asked"), [(False, 1), (CONFIG["logger"], 0)])
def test_our_configuration_keeps_streamlits_greeting_from_asking_outside(look_up, hidden, asked):
    options = {"server.address": "0.0.0.0", "server.headless": True}
    hide = hidden and hidden["hideWelcomeMessage"]
    with patch_config_options(options | {"logger.hideWelcomeMessage": hide}):
        bootstrap._print_url(is_running_hello=False)
    assert look_up.call_count == asked


def test_a_page_of_another_origin_is_refused_without_asking_outside(look_up):
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert look_up.call_count == 1  # as Streamlit comes
    start(address="127.0.0.1", headless=True)
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert look_up.call_count == 1


@pytest.mark.parametrize(
    ("query", "place"), [(b"", "./"), (b"data=xor&a=%2C", "./?data=xor&a=%2C")]
)
def test_linear_leads_to_the_first_page(query, place):
    route = next(each for each in assets.routes() if each.path == "/linear")
    request = Request({"type": "http", "path": "/linear", "query_string": query, "headers": []})
    assert in_a_new_loop(route.endpoint(request)).headers["location"] == place


def test_the_server_listens_before_pandas_has_loaded():
    program = "import sys, app; assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True, cwd=ROOT)
