"""Widgets that show a setting and write changes back to it. The link is the only state."""

from collections.abc import Callable
from functools import partial, singledispatch
from html import escape
from typing import Any

import streamlit as st
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer

from ..core import settings as declared
from ..core.board import Json
from ..core.language import _, language
from ..core.link import change
from ..core.settings import Settings

Widget = Callable[..., Any]


def bound(
    widget: Widget,
    label: str,
    name: str,
    value: object,
    changed: Callable[[Any], None],
    **options: Any,
) -> None:
    """Show any widget with this value, and call `changed` with the next one."""
    key = f"{name}:{language.get()}"
    if key in st.session_state and st.session_state[key] != value:
        st.session_state[key] = value
    # The browser falls back on the default whenever it builds the widget anew, as on a new page.
    if widget == st.selectbox:
        st.session_state[key] = value  # or it would keep an old label for the same choice
        options["index"] = list(options["options"]).index(value)
    else:
        options["default" if "options" in options else "value"] = value

    def on_change() -> None:
        """Streamlit also calls this with no change, when a message crosses with a new page."""
        nonlocal value
        if st.session_state[key] != value:
            value = st.session_state[key]
            changed(value)

    widget(label, key=key, on_change=on_change, **options)


@singledispatch
def show(control: declared.Control, settings: Settings) -> None:
    """The widget that follows from a declaration."""
    match control:
        case declared.Note():
            aside(words(control.label, settings))
        case declared.Preset():
            preset(control, settings, width="stretch")
        case declared.Presets(options=changes):
            names, chosen = {label: _(label) for label in changes}, control.chosen(settings)
            menu = partial(_labelled, st.selectbox, options=list(names), format_func=names.get)
            menu(control, settings, chosen, lambda new: change(settings.link, changes[new]))
        case declared.Setting():
            widget, options = _widget_for(control, settings)
            if placeholder := words(control.placeholder, settings):
                options["placeholder"] = placeholder
            value, changed = getattr(settings, control.name), partial(_choose, control, settings)
            value = list(value) if isinstance(value, tuple) else value
            _labelled(widget, control, settings, value, changed, **options)


def _choose(setting: declared.Setting[Any], settings: Settings, value: object) -> None:
    change(settings.link, settings.completed({setting.name: setting.write(value)}))


def _widget_for(setting: declared.Setting[Any], settings: Settings) -> tuple[Widget, Json]:
    match setting:
        case declared.OneOf():
            names = {option: _(label) for option, label in setting.options.items()}
            options: Json = {"options": list(names), "format_func": names.get}
            if setting.menu:
                return st.selectbox, options
            return st.segmented_control, options | {"required": True, "width": "stretch"}
        case declared.AnyOf(options=labels):
            options = {"options": list(labels), "format_func": labels.get, "width": "stretch"}
            return st.pills, options | {"selection_mode": "multi"}
        case declared.SomeOf(most=most):
            among = dict.fromkeys([*setting.among(settings), *getattr(settings, setting.name)])
            options = {"accept_new_options": settings.evaluate(setting.takes_new)}
            return st.multiselect, options | {"options": list(among), "max_selections": most}
        case declared.Number(bounds=(low, high), step=step, slider=slider):
            options = {"min_value": low, "max_value": high, "step": step}
            if slider:
                return st.slider, options | ({"format": slider} if slider == "percent" else {})
            options |= {"format": "%g"} if isinstance(low, float) else {"step": step or 1}
            return clearable_number if isinstance(
                setting, declared.Limit
            ) else st.number_input, options
    return st.toggle if isinstance(setting, declared.Switch) else st.text_input, {}


def _labelled(
    widget: Widget, control: declared.Control, settings: Settings, *how: Any, **options: Any
) -> None:
    options["help"] = _(control.hint) or None
    options["disabled"] = not settings.evaluate(control.enabled)
    options["label_visibility"] = "collapsed" if control.label_hidden else "visible"
    bound(widget, words(control.label, settings), control.name, *how, **options)


def preset(button: declared.Preset, settings: Settings, **options: Any) -> None:
    label, changes = words(button.label, settings), (settings.link, button.changes)
    st.button(label, help=_(button.hint) or None, on_click=change, args=changes, **options)


def words(text: declared.Varying[str], settings: Settings) -> str:
    return _(settings.evaluate(text))


def clearable_number(label: str, key: str, value: float | None, **options: Any) -> None:
    """For `bound`. Only a widget whose default is None can be emptied."""
    st.session_state[key] = value
    st.number_input(label, key=key, value=None, **options)


def clearable_menu(label: str, key: str, default: str | None, **options: Any) -> None:
    st.session_state[key] = default
    st.selectbox(label, key=key, index=None, **options)


def fold(label: str, key: str, in_use: bool = False) -> ExpanderContainer:
    """A line of the sidebar that opens to more settings. Build those only if it is `open`.

    The label must not change, or Streamlit would close the fold, so a style marks one in use.
    """
    if in_use:
        st.html(f'<style>.st-key-fold-{key} {{ --ss-in-use: " ✓" }}</style>')
    return st.expander(label, key=f"fold-{key}", on_change="rerun")


def aside(*lines: str) -> None:
    """Small print. Unlike `st.caption`, this never reads users' text as Markdown."""
    st.html(
        "".join(f'<div class="ss-aside">{escape(line)}</div>' for line in lines if line)
        or "<div></div>"
    )
