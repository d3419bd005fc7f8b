"""Shared screens. They are kept apart from the members, so no rule about members counts them."""

from dataclasses import replace

from uno.engine.refusal import N_, NotNowError
from uno.table.model import Screen, Table

MAX_SCREENS = 4


def add(table: Table, browser: str) -> Table:
    if table.screen(browser):
        return table
    if len(table.screens) == MAX_SCREENS:
        message = N_("This table already has %(most)d shared screens. Its host can remove one.")
        raise NotNowError(message, most=MAX_SCREENS)
    number = table.members_ever + 1
    return replace(table, screens=(*table.screens, Screen(number, browser)), members_ever=number)


def without(table: Table, screen: Screen) -> Table:
    return replace(table, screens=tuple(it for it in table.screens if it != screen))
