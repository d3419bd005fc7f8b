import pytest

from e2e.support.hands_on import load
from e2e.support.plain import PlainPlayer
from e2e.support.visitor import PHONE


@pytest.fixture
def friends(visit, still):
    """Sam hosts a private table in a browser, and Priya has joined it from somewhere else."""

    def gather(device=PHONE):
        sam, priya = visit(device, still.url, service_workers="block"), PlainPlayer(still.url)
        form = {"name": "Sam", "mode": "normal", "private": "1", "turn_seconds": "0"}
        table = sam.context.request.post("/tables", form=form).url
        priya.post("/join", code=table.rpartition("/")[2], name="Priya")
        sam.page.goto("/rules")
        load(sam, table)
        return sam, priya

    return gather
