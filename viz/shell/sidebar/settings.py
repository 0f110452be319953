"""A topic's settings as widgets, in the order and the folds that they declare."""

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any

import streamlit as st

from ...core.language import _
from ...core.settings import MORE, Control, Fold, Settings
from ...core.tables.settings import TableSettings
from ...trees.costs import ClassNumbers
from ...trees.criteria import CriterionMenu
from ...trees.followed_row import RowPicker
from .. import widgets
from .costs import show_numbers
from .criteria import show_criteria
from .follow import pick_row

widgets.show.register(ClassNumbers, show_numbers)
widgets.show.register(CriterionMenu, show_criteria)
widgets.show.register(RowPicker, pick_row)


def show_settings(settings: TableSettings) -> None:
    shown = {*TableSettings.controls, *settings.with_features}
    own = [each for name, each in settings.controls.items() if name not in shown]
    show_controls([*own, Fold(MORE), TableSettings.test, TableSettings.split_seed], settings)


def show_controls(controls: Iterable[Control], settings: Settings) -> None:
    places: dict[str, Any] = {"": nullcontext()}
    fold, line = "", None
    for control in controls:
        if isinstance(control, Fold):
            fold = settings.evaluate(control.label)
        elif all(map(settings.evaluate, (control.when, control.shown, control.label))):
            if fold not in places:
                places[fold] = widgets.fold(_(fold), fold)
            if fold and not places[fold].open:
                continue
            with places[fold]:
                if not control.beside:
                    line = None
                elif line is None:
                    line = st.container(horizontal=True, wrap=False, gap="xsmall")
                with line or nullcontext():
                    widgets.show(control, settings)
