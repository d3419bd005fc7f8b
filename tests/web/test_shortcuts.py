"""What is remembered to save time gives the same answers as working it out."""

import pytest
from werkzeug.datastructures import Headers

from uno.web import shortcuts
from uno.web.collector import Gauge

PAIRS = [("accept", "a"), ("x-count", "3"), ("accept", "b")]


@pytest.mark.parametrize("name", ["Accept", "ACCEPT", "x-count", "Absent"])
def test_received_headers_read_like_werkzeugs(name):
    def readings(it):
        return it.get(name), it.get(name, "-"), it.get(name, type=int), it.getlist(name), name in it

    assert readings(shortcuts.ReceivedHeaders(PAIRS)) == readings(Headers(PAIRS))


async def test_a_known_route_does_not_answer_for_another_method(process):
    client = process.app.test_client()
    for _ in range(2):
        assert (await client.get("/rules")).status_code == 200
        assert (await client.post("/rules")).status_code == 405
        assert (await client.get("/quick")).status_code == 405
        assert "GET" in (await client.options("/rules")).allow


async def test_a_long_address_is_not_remembered(process):
    client = process.app.test_client()
    for code in ["DDDD", "E" * 300]:
        assert (await client.get(f"/t/{code}")).status_code == 404
    assert [key[-1] for key in process.app._routes._new] == ["/t/DDDD"]


@pytest.mark.parametrize(
    ("sizes", "verdicts"),
    [
        ([100, 104, 99, 110], "----"),
        ([108, 116, 124, 132], "---+"),
        ([200, 400, 600, 610], "---+"),
        ([60, 64, 70, 76], "---+"),
    ],
    ids=["level", "creeping", "a crowd arrives", "creeping after a crowd has left"],
)
def test_a_full_collection_waits_for_growth_that_has_calmed(sizes, verdicts):
    gauge = Gauge(100)
    assert "".join("+" if gauge.is_due(it) else "-" for it in sizes) == verdicts
