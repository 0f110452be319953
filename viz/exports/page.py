"""The frame of an exported page, which carries its own styles and may load nothing."""

from html import escape

from ..core.language import language
from .assets import stylesheet

POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:"
)


def page(title: str, body: str) -> str:
    return f"""<!doctype html>
<html class="ss-file" lang="{language.get().replace("zh", "zh-Hans")}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{stylesheet()}</style>
<body>{body}</body></html>
"""
