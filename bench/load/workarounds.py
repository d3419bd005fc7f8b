"""`python -m bench.load.workarounds NAME` serves the game with that one workaround switched off."""

import sys

from markupsafe import Markup

from uno.cli import main
from uno.server.collector import Collector
from uno.storage import saving
from uno.web.render import jinja


def batches_through_sqlalchemy():
    async def execute_many(connection, statement, rows):
        return (await connection.execute(statement, rows)).rowcount

    saving.execute_many = execute_many


def pythons_own_collector():
    async def leave_it_alone(_):
        pass

    Collector.run = leave_it_alone


def regions_with_their_indentation():
    def draw(self, region, *more):
        return Markup(self._macro(type(region))(region, *more))

    jinja.Renderer._draw = draw


def no_cache_of_regions():
    jinja._CACHED_REGIONS = 0
    jinja.OWN_CACHE_OF.clear()


SWITCHES = {
    it.__name__.replace("_", " "): it
    for it in (
        batches_through_sqlalchemy,
        pythons_own_collector,
        regions_with_their_indentation,
        no_cache_of_regions,
    )
}

if __name__ == "__main__":
    SWITCHES[sys.argv[1]]()
    main([])
