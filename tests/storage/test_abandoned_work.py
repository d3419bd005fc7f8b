"""Work on the database that outlives its caller."""

import asyncio
import gc

import pytest

from uno.storage.database import UnavailableError


@pytest.mark.parametrize(
    ("failure", "logged"), [(UnavailableError, []), (ZeroDivisionError, ["abandoned work failed"])]
)
async def test_a_bug_in_it_is_logged_and_an_outage_is_not(process, caplog, failure, logged):
    begun, may_fail = asyncio.Event(), asyncio.Event()

    async def work(_):
        begun.set()
        await may_fail.wait()
        raise failure

    caller = asyncio.create_task(process.database.write(work))
    await begun.wait()
    caller.cancel()
    await asyncio.wait([caller])
    may_fail.set()
    await process.database.close()  # It waits for the work.
    del caller
    gc.collect()
    assert [it.message for it in caplog.records if it.levelname == "ERROR"] == logged
