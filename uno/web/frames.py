"""Turn a table into the HTML that one reader lacks."""

from markupsafe import Markup

from uno.table.model import Member, Table
from uno.table.view import TableView, after_moves, only_moves_apart, table_view
from uno.web import regions as r
from uno.web.assets import load_assets
from uno.web.regions import Regions
from uno.web.rendering import Renderer
from uno.web.scenes import Scene, moved, scene

_BY_THE_CLOCK = ("countdown", "notice")
"""The regions that can change while a table's version does not."""


def edition(table: Table) -> str:
    """Two pages of one member that have the same edition show the same, but for the clock."""
    return f"{table.version}.{load_assets().build}"


class Reader:
    """Remembers the inputs that it last sent, so that the next frame holds only what differs."""

    __slots__ = ("_origin", "_renderer", "_seen", "_sent", "_shown", "_stage")

    def __init__(self, renderer: Renderer, origin: str, shown: str | None = None) -> None:
        """`shown` is the edition that the reader's page has, which need not be sent again."""
        self._shown = shown
        self._renderer = renderer
        self._origin = origin
        self._seen: tuple[Table, TableView] | None = None
        self._stage: r.Stage | None = None
        self._sent: Regions = {}

    def frame(self, table: Table, member: Member, now: float) -> str:
        if self._shown and not self._seen:
            return self._first_frame(table, member, now)
        return "".join(self._unseen(table, member, now).values())

    def regions(self, table: Table, member: Member, now: float) -> dict[str, Markup]:
        """A frame's regions by their ids, for a page to lay out."""
        return {name: Markup(html) for name, html in self._unseen(table, member, now).items()}

    def _first_frame(self, table: Table, member: Member, now: float) -> str:
        whole = self._unseen(table, member, now)
        if self._shown != edition(table):
            return "".join(whole.values())
        stale = {name: self._sent.pop(name) for name in _BY_THE_CLOCK if name in self._sent}
        return "".join(self._changed(stale, now).values())

    def _unseen(self, table: Table, member: Member, now: float) -> dict[str, str]:
        if self._seen and only_moves_apart(self._seen[0], table):
            view = after_moves(self._seen[1], table, member, now)
            html = self._changed(moved(self._seen[1], view), now)
        else:
            view = table_view(table, member, now)
            html = self._changed_scene(scene(view, load_assets().build, self._origin), now)
        self._seen = table, view
        return html

    def _changed_scene(self, new: Scene, now: float) -> dict[str, str]:
        if new.stage == self._stage:
            return self._changed(new.inner | new.outer, now)
        self._stage = new.stage
        self._sent = {name: sent for name, sent in self._sent.items() if name in new.outer}
        stage = self._renderer.stage(new.stage, self._changed(new.inner, now))
        return {"stage": stage} | self._changed(new.outer, now)

    def _changed(self, regions: Regions, now: float) -> dict[str, str]:
        html: dict[str, str] = {}
        sent = self._sent
        for name, region in regions.items():
            if region != sent.get(name):
                sent[name] = region
                if type(region) is r.Countdown and region.timer:  # Time left is never cached.
                    html[name] = self._renderer.fresh_region(region, now=now)
                else:
                    html[name] = self._renderer.html(region)
        return html
