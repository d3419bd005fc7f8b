"""Turn a table into the HTML that one reader lacks."""

from markupsafe import Markup

from uno.table.model import Member, Table
from uno.table.view import table_view
from uno.web import regions as r
from uno.web.assets import load_assets
from uno.web.rendering import Renderer
from uno.web.scenes import Regions, Scene, scene


class Reader:
    """Remembers the inputs that it last sent, so that the next frame holds only what differs."""

    __slots__ = ("_origin", "_renderer", "_sent")

    def __init__(self, renderer: Renderer, origin: str) -> None:
        self._renderer = renderer
        self._origin = origin
        self._sent: Scene | None = None

    def frame(self, table: Table, member: Member, now: float) -> str:
        return "".join(self.regions(table, member, now).values())

    def regions(self, table: Table, member: Member, now: float) -> dict[str, Markup]:
        old = self._sent
        new = self._sent = scene(table_view(table, member, now), load_assets().build, self._origin)
        if old and old.stage == new.stage:
            html = self._render(new.inner, old.inner, now)
        else:
            inside = self._render(new.inner, {}, now)
            html = {"stage": self._renderer.fresh_region(new.stage, regions=inside)}
        return html | self._render(new.outer, old.outer if old else {}, now)

    def _render(self, regions: Regions, sent: Regions, now: float) -> dict[str, Markup]:
        renderer = self._renderer
        return {
            # Time left is never cached.
            name: renderer.fresh_region(region, now=now)
            if type(region) is r.Countdown
            else renderer.region(region)
            for name, region in regions.items()
            if region != sent.get(name)
        }
