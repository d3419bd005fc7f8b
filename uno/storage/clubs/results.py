"""Keep a round's result for its club, where it outlasts the table, its results and its guests."""

from contextlib import suppress

from sqlalchemy import insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.clubs.model import FEWEST_TO_COUNT, MOST_ROUNDS, took_part
from uno.storage.clubs import rows
from uno.storage.database import Database
from uno.storage.schema import club_players, club_results, clubmates
from uno.table.model import Result, Table


async def add_result(
    _: Database, connection: AsyncConnection, table: Table, result: Result
) -> None:
    if table.parent and table.parent.club and result.winners:
        with suppress(rows.UnknownClubError):  # It was deleted in mid-round.
            await _add(connection, table.parent.club, table, result)


async def _add(connection: AsyncConnection, club_id: str, table: Table, result: Result) -> None:
    club = await rows.lock_and_use(connection, club_id, table.updated_at)
    club = club.with_a_round(table.updated_at)
    known = select(*club_players.c["player_id", "clubmate_id"]).where(
        club_players.c.club_id == club_id,
        club_players.c.player_id.in_([it.player for it in result.placings if it.player]),
    )
    member_of = {row.player_id: row.clubmate_id for row in await connection.execute(known)}
    # A member who held two seats has the better one's result.
    worst_first = sorted(took_part(table, result), key=lambda it: -it.place)
    placings = {member_of[it.player]: it for it in worst_first if it.player in member_of}
    if len(placings) < FEWEST_TO_COUNT or club.rounds > MOST_ROUNDS:
        return
    of_the_round = {
        "club_id": club_id,
        "round": club.rounds,
        "season": club.season,
        "evening": club.evening,
        "round_id": table.round_id,
        "ended_at": table.updated_at,
        "mode": result.mode.value,
    }
    for member, it in placings.items():
        won = it.place == 1
        own = {"place": it.place, "won": won, "points": result.points if won else 0}
        await connection.execute(insert(club_results), of_the_round | own | {"clubmate_id": member})
        await connection.execute(
            update(clubmates).where(clubmates.c.id == member).values(avatar=it.avatar)
        )
    await connection.execute(
        rows.changing(
            club_id, rounds=club.rounds, evening=club.evening, last_round_at=club.last_round_at
        )
    )
