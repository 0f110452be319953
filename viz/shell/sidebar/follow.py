"""Picking or typing a row to follow down the tree."""

from functools import partial

import streamlit as st

from ...core.language import _
from ...core.link import change
from ...trees.followed_row import FollowedRow, RowPicker, Value, typed_in
from ...trees.settings import TreeSettings
from .. import widgets
from ..markdown import plain


def pick_row(picker: RowPicker, settings: TreeSettings) -> None:
    def follow(number: int | None) -> None:
        change(settings.link, {"row": number, "values": None})

    with widgets.fold(widgets.words(picker.label, settings), picker.name) as fold:
        if not fold.open:
            return
        row = settings.followed or FollowedRow.of(settings.task, None, {})
        rows, label = len(settings.source.table.frame), _("Row of the table")
        options = {"min_value": 1, "max_value": rows, "step": 1, "placeholder": _("none")}
        widgets.bound(widgets.clearable_number, label, "row", row.number, follow, **options)
        widgets.aside(_("Or type values. An empty box is a missing value."))
        for name, value in zip(settings.features, row.values, strict=True):
            _value_box(settings, name, value)
        st.button(_("Stop following"), on_click=follow, args=(None,), width="stretch")


def _retype(settings: TreeSettings, name: str, value: Value) -> None:
    typed = typed_in(TreeSettings.values.found_in(settings.link) or (), settings.task) | {
        name: value
    }
    items = (item for key, each in typed.items() for item in (key, "" if each is None else each))
    TreeSettings.values.put(settings.link, tuple(map(str, items)))


def _value_box(settings: TreeSettings, name: str, value: Value) -> None:
    column, changed = settings.task.X[name], partial(_retype, settings, name)
    shown = partial(
        widgets.bound,
        label=plain(name),
        name=f"value:{name}",
        value=value,
        changed=changed,
        placeholder=_("missing"),
    )
    if column.dtype == "category":
        options = list(dict.fromkeys([*column.cat.categories[:200], *filter(None, [value])]))
        shown(widgets.clearable_menu, options=options, accept_new_options=True)
    else:
        shown(widgets.clearable_number, step=0.1, format="%g")
