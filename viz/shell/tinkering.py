"""The menu of sweeps and the pins, which stand in the header where it has room."""

import streamlit as st

from ..core.language import _
from ..core.link import change
from ..core.tinkering.settings import MOST_PINS, TinkerSettings
from . import widgets


def offer_tinkering(settings: TinkerSettings) -> None:
    def keep(pins: list[str]) -> None:
        change(settings.link, {"pin": TinkerSettings.pin.write(pins) or None})

    names = {name: widgets.words(each.label, settings) for name, each in settings.sweepable.items()}
    text = _("Sweep: {setting}")
    own_first = sorted(names, key=lambda name: name not in settings.own_names())
    with st.container(key="tinkering", horizontal=True, gap="xsmall", wrap=False):
        widgets.bound(
            widgets.clearable_menu,
            _("Sweep a setting"),
            "sweep",
            settings.sweep or None,
            lambda name: change(settings.link, {"sweep": name}),
            options=own_first,
            format_func={name: text.format(setting=names[name]) for name in names}.get,
            placeholder=_("Sweep a setting"),
            label_visibility="collapsed",
            width=290 if settings.sweep else 170,
        )
        if settings.sweep:
            return
        pins, this = list(settings.pin), settings.as_pin
        hint = _("Keep this run on screen while you change the settings.")
        if len(pins) < MOST_PINS:
            st.button(
                _("Pin"),
                icon=":material/keep:",
                help=hint,
                disabled=this in pins,
                on_click=keep,
                args=([*pins, this],),
            )
        for number, pin in enumerate(pins, 1):
            rest = [each for each in pins if each != pin]
            st.button(
                str(number),
                icon=":material/keep_off:",
                help=_("Unpin"),
                on_click=keep,
                args=(rest,),
            )
