"""Turn a table into a frame: the HTML of the regions that one reader's page lacks."""

from markupsafe import Markup

from uno.storage.operating.site_notice import PostedNotice
from uno.table.model import Member, Screen, Table
from uno.table.view import table_view
from uno.web.render import shared_screen
from uno.web.render.assets import load_assets
from uno.web.render.jinja import Renderer
from uno.web.render.presenter import Layout, present
from uno.web.render.regions import HeatHeading, NextDeal, Region, Regions, SiteNotice

_BY_THE_CLOCK = ("countdown", "notice", "news")
"""The regions that can change while a table's version does not."""
_NO_NOTICE = SiteNotice()


def site_notice(notice: PostedNotice | None) -> SiteNotice:
    return SiteNotice(notice.text, int(notice.posted_at * 1000)) if notice else _NO_NOTICE


def edition(table: Table, notice: SiteNotice | None = None) -> str:
    """Two pages of one member that have the same edition show the same, but for the clock."""
    with_notice = f".{notice.number}" if notice and notice.text else ""
    return f"{table.version}.{load_assets().build}{with_notice}"


def lay_out(
    table: Table, reader: Member | Screen, origin: str, now: float, notice: SiteNotice | None
) -> Layout:
    view = table_view(table, reader, now)
    layout = present(view, load_assets().build, origin, now)
    if isinstance(reader, Screen):
        layout = shared_screen.from_watchers(layout, view, origin)
    if notice is not None:
        layout.around["site-notice"] = notice
    return layout


class FrameDiffer:
    """Remembers the regions that it last sent, so that the next frame holds only what differs."""

    def __init__(self, renderer: Renderer, origin: str, shown: str | None = None) -> None:
        """`shown` is the edition that the reader's page has, which need not be sent again."""
        self._renderer = renderer
        self._origin = origin
        self._shown = shown
        self._stage: Region | None = None
        self._sent: Regions = {}

    def frame(
        self, table: Table, reader: Member | Screen, now: float, notice: SiteNotice | None = None
    ) -> str:
        return "".join(self.regions(table, reader, now, notice=notice).values())

    def regions(
        self,
        table: Table,
        reader: Member | Screen,
        now: float,
        hint: Markup | None = None,
        notice: SiteNotice | None = None,
    ) -> dict[str, Markup]:
        """The HTML of each region that has changed, by its element's id.

        With scripts off a `hint` comes with a whole page, and goes on its stage.
        With no `notice`, the reader's page keeps the one that it has.
        """
        layout = lay_out(table, reader, self._origin, now, notice)
        current = layout.on_stage | layout.around
        if self._shown and self._shown == edition(table, notice):
            self._stage = layout.stage
            self._sent = {
                name: it
                for name, it in current.items()
                if name not in _BY_THE_CLOCK and not isinstance(it, HeatHeading | NextDeal)
            }
        self._shown = None

        if layout.stage == self._stage:
            html = self._render(current, self._sent)
        else:
            # A new stage replaces all that is on it, changed or not.
            on_stage = self._render(layout.on_stage, {}) | ({"hint": hint} if hint else {})
            stage = self._renderer.stage(layout.stage, on_stage)
            html = {"stage": stage} | self._render(layout.around, self._sent)
        self._stage, self._sent = layout.stage, current
        return html

    def _render(self, regions: Regions, sent: Regions) -> dict[str, Markup]:
        render = self._renderer.region
        return {name: render(it) for name, it in regions.items() if it != sent.get(name)}
