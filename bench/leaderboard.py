"""Time the leaderboard's and the profile's queries on 100,000 accounts, and show their plans."""

import asyncio
import tempfile
import time
from random import Random
from statistics import median

from sqlalchemy import insert, text

from tests.support.postgres import Postgres
from uno.storage.database import Database, chunks
from uno.storage.migrate import migrate
from uno.storage.people import recent_rounds, records
from uno.storage.schema import players, results
from uno.storage.schema import records as record_rows

ACCOUNTS = 100_000
QUERIES = {
    "First page": records.board_query("all", 1),
    "Last page": records.board_query("flip", ACCOUNTS // records.PAGE),
    "Rank of the last player": records.rank_query("all", records.Record()),
    "Recent rounds": recent_rounds.recent_query("p5"),
    "Their opponents": recent_rounds.people_query([f"r{it}" for it in range(20)]),
}


async def fill(database):
    rng, ids = Random(1), [f"p{number}" for number in range(ACCOUNTS)]
    played = {"mode": "flip", "ranked": True, "seats": 2, "won": False, "points": 0, "seat": 0}
    rows = {
        players: [{"id": it, "name": it, "created_at": 0, "password_hash": "!"} for it in ids],
        record_rows: [
            records.line(
                it, True, mode, records.Record(999, rng.randrange(500), rng.randrange(9999))
            )
            for it in ids
            for mode in ("all", "flip")
        ],
        results: [
            played | {"round_id": f"r{number}", "player_id": it, "ended_at": number}
            for number, it in enumerate(ids * 2)
        ],
    }
    for table, values in rows.items():
        for some in chunks(values, 20_000):
            await database.write(
                lambda link, table=table, some=some: link.execute(insert(table), some)
            )


async def report(name, address, settle=lambda: None):
    database = Database(address)
    await migrate(database)
    await fill(database)
    settle()
    for title, query in QUERIES.items():
        times = []
        for _ in range(15):
            began = time.perf_counter()
            await database.rows(query)
            times.append(1000 * (time.perf_counter() - began))
        sql = query.compile(database.engine, compile_kwargs={"literal_binds": True})
        explain = "EXPLAIN QUERY PLAN" if database.is_sqlite else "EXPLAIN (COSTS OFF)"
        print(f"{name}: {title}, {median(times):.1f} ms")
        for row in await database.rows(text(f"{explain} {sql}")):
            print(f"    {row[-1]}")
    await database.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        asyncio.run(report("SQLite", f"sqlite:///{folder}/uno.db"))
        url = postgres.new_database()
        asyncio.run(report("PostgreSQL", url, lambda: postgres.sql("VACUUM ANALYZE", url)))
