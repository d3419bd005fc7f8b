"""A player's latest rounds are read along indexes, from rows that any release wrote."""

import pytest
from sqlalchemy import NullPool, create_engine, insert, text

from uno.storage import schema
from uno.storage.people import recent_rounds
from uno.storage.people.recent_rounds import Opponent
from uno.table.avatars import unchosen

LOST = {"mode": "flip", "ranked": False, "seats": 3, "won": False, "points": 0}
FIRST_RELEASES_SUMMARY = '{"mode":"flip","house_rules":[],"names":["A","B","Dot 2"],"bots":[2]}'


async def test_a_round_from_before_there_were_faces_has_opponents_with_faces(database):
    people = [{"id": it, "name": it, "created_at": 0} for it in "ab"]
    results = [
        LOST | {"round_id": "r", "seat": seat, "player_id": it, "ended_at": 0}
        for seat, it in enumerate("ab")
    ]
    replay = {"id": "r", "table_id": "t", "number": 1, "ended_at": 0}
    await database.execute(
        insert(schema.players).values(people),
        insert(schema.results).values(results),
        insert(schema.rounds).values(summary=FIRST_RELEASES_SUMMARY, **replay),
    )
    (found,) = await recent_rounds.recent(database, "a", name_guests=True)
    assert found.opponents == (Opponent("B", unchosen("b")), Opponent("Dot 2", "dot", bot=True))


async def test_outcomes_are_the_latest_few_with_the_earliest_first(database):
    rows = [
        LOST | {"round_id": f"r{at}", "seat": 0, "player_id": "a", "ended_at": at, "won": at == 7}
        for at in range(10)
    ]
    await database.execute(insert(schema.results).values(rows))
    assert await recent_rounds.outcomes(database, "a", 3) == [True, False, False]
    assert await recent_rounds.recent(database, "b", name_guests=True) == []


@pytest.mark.parametrize(
    "query", [recent_rounds.recent_query("a"), recent_rounds.people_query(["r1", "r2"])]
)
def test_sqlite_scans_and_sorts_no_table(query):
    """PostgreSQL would scan a table this small. bench/leaderboard.py shows its plans."""
    engine = create_engine("sqlite://", poolclass=NullPool)
    sql = query.compile(engine, compile_kwargs={"literal_binds": True})
    with engine.connect() as connection:
        schema.metadata.create_all(connection)
        plan = connection.execute(text(f"EXPLAIN QUERY PLAN {sql}")).all()
    assert {row[-1].split()[0] for row in plan} == {"SEARCH"}
