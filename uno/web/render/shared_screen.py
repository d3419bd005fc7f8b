"""A shared screen's page: a watcher's regions, less every control, set round a ring of seats."""

from uno.table.view import TableView
from uno.web.render.presenter import Layout
from uno.web.render.regions import ScreenInvite, ScreenRoster, ScreenStage, Since, Stage

_LEFT_OUT = {
    *("hand", "move", "call", "catch", "notice", "alert", "shown"),
    *("next", "menu", "leave", "seat-order", "invite", "heading"),
}


def from_watchers(layout: Layout, view: TableView, origin: str) -> Layout:
    on_stage, around = (
        {name: it for name, it in regions.items() if name not in _LEFT_OUT}
        for regions in (layout.on_stage, layout.around)
    )
    number = view.screens.index(view.me.id) + 1 if view.screens[1:] else None
    around["invite"] = ScreenInvite(view.setup, origin, number)
    if view.time_left:
        around["heading"] = layout.around["heading"]
    if isinstance(since := on_stage.get("since"), Since):
        on_stage["since"] = since._replace(dealer=view.leader.name)
    if view.result:
        del on_stage["story"]
    if "roster" in on_stage:
        on_stage["roster"] = ScreenRoster(view.members, view.reactions)
    was = layout.stage
    assert isinstance(was, Stage)
    seats = was.left + was.top + was.right
    right = (len(seats) + 1) // 2
    ring = seats[:1], seats[1:right], seats[right : right + 1], seats[right + 1 :]
    stage = ScreenStage(f"{was.page}-screen", was.scene, was.two_sided, was.scored, *ring, was.seal)
    return Layout(stage, on_stage, around)
