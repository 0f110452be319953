"""The menu of impurities, which offers only those that make sense."""

from dataclasses import replace

from ...core.settings import OneOf
from ...core.tables.settings import TableSettings
from ...trees.criteria import CriterionMenu
from .. import widgets


def show_criteria(setting: CriterionMenu, settings: TableSettings) -> None:
    """One that the link asks for in vain is shown too, so that it can be changed."""
    names = dict.fromkeys([*setting.offered(settings), getattr(settings, setting.name)])
    narrowed = replace(setting, options={name: setting.options[name] for name in names})
    narrowed.name = setting.name
    widgets.show.dispatch(OneOf)(narrowed, settings)
