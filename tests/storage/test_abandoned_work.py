"""Work on the database that outlives its caller."""

import asyncio
import gc

from uno.storage.database import UnavailableError


async def test_its_failure_is_not_logged_as_an_error(process, caplog):
    begun, may_fail = asyncio.Event(), asyncio.Event()

    async def work(_):
        begun.set()
        await may_fail.wait()
        raise UnavailableError("down")

    caller = asyncio.create_task(process.database.write(work))
    await begun.wait()
    caller.cancel()
    await asyncio.wait([caller])
    may_fail.set()
    await process.database.execute()  # On SQLite it queues behind the first.
    del caller
    gc.collect()
    assert "never retrieved" not in caplog.text
