"""The fold of boxes for a number per class, or for a matrix of them."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from ...core.language import _
from ...core.settings import Preset
from ...core.tables.settings import TableSettings
from ...trees.costs import ClassNumbers
from .. import widgets
from ..markdown import plain


def show_numbers(setting: ClassNumbers, settings: TableSettings) -> None:
    label, in_use = widgets.words(setting.label, settings), getattr(settings, setting.name)
    with widgets.fold(label, setting.name, in_use=in_use is not None) as fold:
        if fold.open:
            widgets.aside(_(setting.hint))
            _boxes(setting, settings)
            widgets.aside(setting.problem(settings))
            reset = Preset(setting.reset, {setting.name: None})
            widgets.preset(reset, settings, disabled=setting.name not in settings.link)


def _boxes(setting: ClassNumbers, settings: TableSettings) -> None:
    classes, numbers = settings.task.classes or [], setting.in_boxes(settings)

    def box(place: int, label: str, **options: Any) -> None:
        def changed(new: float | None) -> None:
            numbers.flat[place] = np.nan if new is None else new
            setting.put(settings.link, numbers)

        value = None if np.isnan(numbers.flat[place]) else float(numbers.flat[place])
        options |= {"format": "%g", "step": 1.0}
        name = f"{setting.name}:{place}"
        widgets.bound(widgets.clearable_number, label, name, value, changed, **options)

    if numbers.ndim == 1:
        for place, name in enumerate(classes):
            box(place, plain(name))
        return
    line = partial(st.container, horizontal=True, wrap=False, gap="xxsmall")
    label = _("true {true}, predicted {predicted}")
    widgets.aside(_("true ↓  predicted →"))
    with st.container(key="matrix"):
        with line():
            for name in classes:
                widgets.aside(name)
        for i, true in enumerate(classes):
            widgets.aside(true)
            with line():
                for j, predicted in enumerate(classes):
                    named = label.format(true=true, predicted=predicted)
                    box(i * len(classes) + j, named, label_visibility="collapsed")
