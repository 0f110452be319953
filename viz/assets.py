"""The files that the browser needs, all served from this server."""

import hashlib
import mimetypes
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from .settings import PAGES

PLAYER = Path(__file__).with_name("player")


@cache
def folder() -> str:
    """The assets' address. It changes with their content, so no browser keeps a stale module."""
    digest = hashlib.sha256(version("plotly").encode())
    for module in sorted(PLAYER.rglob("*.js")):
        digest.update(module.read_bytes())
    digest.update(stylesheet().encode())
    return f"assets/{digest.hexdigest()[:10]}"


@cache
def stylesheet() -> str:
    sheets = sorted((PLAYER / "styles").glob("*.css"))
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


def routes() -> list[BaseRoute]:
    # The Windows registry often calls .js plain text, and browsers refuse such modules.
    mimetypes.add_type("text/javascript", ".js")
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    plotly = str(files("plotly") / "package_data")
    return [
        Mount(f"{base}/{folder()}/player", StaticFiles(directory=PLAYER)),
        Mount(f"{base}/{folder()}/plotly", StaticFiles(directory=plotly)),
        Route(f"{base}/{folder()}/styles.css", _styles),
        *(Route(f"{base}/{page}", _inner_page) for page in PAGES),
    ]


def _styles(_request: Request) -> Response:
    """For the exported pages to carry with them."""
    return Response(stylesheet(), media_type="text/css")


def _inner_page(_request: Request) -> HTMLResponse:
    """Streamlit's own page, told where the server is.

    Opened at /tree, it would first try /tree as the server's root, and log the failed requests.
    """
    page = (files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    hint = 'window.__streamlit = { BACKEND_BASE_URL: new URL(".", location.href).href }'
    page = page.replace("<head>", f"<head><script>{hint}</script>", 1)
    return HTMLResponse(page, headers={"Cache-Control": "no-cache"})
