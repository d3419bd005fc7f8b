"""The board by rating, and the rating on a profile."""

import pytest
from sqlalchemy import insert, select, text

from tests.support.accounts import account
from uno.matching.rating import Rating
from uno.storage.matching.ratings import board_query
from uno.storage.schema import bans, players, rating_changes, ratings


def rating_row(player, shown, rounds=10):
    rating = Rating(3 + (shown - 1000) / 40, 1, rounds)
    on_board = None if rating.provisional else shown
    return {
        "player_id": player,
        "mu": rating.mu,
        "sigma": 1,
        "rounds": rounds,
        "on_board": on_board,
    }


async def rated(process, **shown):
    people = [{"id": it, "name": it, "created_at": 0, "password_hash": "!"} for it in shown]
    await process.database.execute(
        insert(players).values(people),
        insert(ratings).values([rating_row(*it) for it in shown.items()]),
    )


async def board(browser, page=1):
    rows = (await browser.get(f"/leaderboard?by=rating&page={page}")).soup.select("tbody tr")
    return [(int(it.td.text), it.a.b.text, int(it["data-rating"])) for it in rows]


async def test_the_board_is_paged_and_equal_ratings_share_a_rank(process):
    await rated(process, **{f"p{n:02}": 2000 - min(n, 20) for n in range(30)}, last=900)
    reader = process.browser()
    rows = await board(reader) + await board(reader, 2)
    assert [rank for rank, _, _ in rows] == [*range(1, 21), *[21] * 10, 31]
    assert (rows[0], rows[-1]) == ((1, "p00", 2000), (31, "last", 900))
    following = (await reader.get("/leaderboard?by=rating")).soup.select_one("[rel=next]")
    assert following["href"] == "/leaderboard?by=rating&page=2"
    assert (await reader.get("/leaderboard")).soup.select("[data-rating]") == []


async def test_a_banned_account_is_off_the_board_until_its_ban_ends(process, clock):
    ann = await account(process, "Ann")
    (own,) = await process.database.row(select(players.c.id))
    await rated(process, forever=1900, as_a_guest=1850, briefly=1800)
    ban = {"name": "", "reason": "", "at": 0}
    await process.database.execute(
        insert(ratings).values(rating_row(own, 1700)),
        insert(bans).values(player_id="forever", **ban),
        insert(players).values(id="guest", name="", created_at=0, merged_into="as_a_guest"),
        insert(bans).values(player_id="guest", **ban),
        insert(bans).values(player_id="briefly", until=clock.now() + 1, **ban),
    )
    assert await board(ann) == [(1, "Ann", 1700)]
    assert "Your rank: 1" in (await ann.get("/leaderboard?by=rating")).words
    await clock.advance(2)
    assert await board(ann) == [(1, "briefly", 1800), (2, "Ann", 1700)]


async def test_a_provisional_rating_is_off_the_board_and_its_owner_is_told_why(process):
    ann = await account(process, "Ann")
    (own,) = await process.database.row(select(players.c.id))
    assert (await ann.get("/profile")).soup.select("[data-rating]") == []
    await process.database.execute(insert(ratings).values(rating_row(own, 1700, rounds=9)))
    assert await board(ann) == []
    assert (
        "1700 Provisional: 1 more round with new opponents"
        in (await ann.get("/leaderboard?by=rating")).words
    )


async def test_the_board_is_by_wins_or_by_rating(process):
    queries = ("by=wins", "by=Rating", "by=", "by=luck", "by=rating&page=x")
    replies = [await process.browser().get(f"/leaderboard?{it}") for it in queries]
    assert [it.status for it in replies] == [200, 200, 200, 400, 400]


async def test_the_board_is_read_along_its_index(process):
    database = process.database
    query = board_query(2, 0).compile(database.engine, compile_kwargs={"literal_binds": True})

    async def plan(connection):
        if database.is_sqlite:
            return (await connection.execute(text(f"EXPLAIN QUERY PLAN {query}"))).all()
        await connection.execute(text("SET LOCAL enable_seqscan = off"))
        return (await connection.execute(text(f"EXPLAIN {query}"))).all()

    assert "ix_ratings_on_board" in str(await database.read(plan))


@pytest.mark.parametrize(
    ("history", "levels"),
    [([1000, 1116, 1090], ["1000", "1100", "1200"]), ([1800, 1800], ["1800", "1810", "1820"])],
)
async def test_a_profile_has_the_rating_and_its_graph(process, history, levels):
    await rated(process, ann=history[-1])
    steps = [
        {"player_id": "ann", "round_id": str(at), "at": at, "weight": 1}
        | {"before": history[at], "after": history[at + 1]}
        for at in range(len(history) - 1)
    ]
    await process.database.execute(insert(rating_changes).values(steps))
    panel = (await process.browser().get("/players/ann")).soup.select_one("[data-rating]")
    assert panel["data-rating"] == str(history[-1])
    assert panel.a["href"] == "/leaderboard?by=rating&page=1#pann"
    assert [it.text for it in panel.select("svg text")] == levels
    assert len(panel.polyline["points"].split()) == len(history)
