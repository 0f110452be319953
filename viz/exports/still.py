"""A picture of the finished run, for paper and for wherever scripts cannot run."""

import base64
from html import escape
from typing import Any

from ..core.topic import Topic
from .plot import plot_svg
from .solution import title_of


def still_svg(topic: Topic[Any, Any]) -> str | None:
    if picture := topic.picture():
        return picture
    try:
        panel = next(iter(topic.still(topic).panels.values()))
    except NotImplementedError:
        return None
    return plot_svg(panel) if "figure" in panel else None


def still_image(topic: Topic[Any, Any]) -> str:
    """As an HTML element, or nothing."""
    if not (picture := still_svg(topic)):
        return ""
    address = f"data:image/svg+xml;base64,{base64.b64encode(picture.encode()).decode()}"
    return f'<img src="{address}" alt="{escape(title_of(topic))}" style="max-width:100%">'
