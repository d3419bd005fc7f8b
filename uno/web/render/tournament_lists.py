"""The items of a tournament's lists. Each is cached like a region, as a whole room reads them."""

from typing import NamedTuple

from uno.tournaments.model import FINALISTS, Entry, Part, Tournament
from uno.tournaments.standings import Rank
from uno.web.render.regions import drawn_by


@drawn_by("tournament/entrant.html")
class EntrantFace(NamedTuple):
    """In place of a row, before the start."""

    number: int
    name: str
    avatar: str
    account: bool
    mine: bool


@drawn_by("tournament/standing_row.html")
class StandingRow(NamedTuple):
    number: int
    name: str
    avatar: str
    account: bool
    place: int | None
    """None until there is a result."""
    figures: tuple[int, int, int, int]
    """Points, and then the tie-breaks."""
    leading: bool
    """In the final, or heading for it."""
    note: str | None
    mine: bool


@drawn_by("tournament/bout_card.html")
class BoutCard(NamedTuple):
    code: str
    number: int | None
    """None for the final."""
    seats: tuple[tuple[int, str, str], ...]
    """Each player's place, or 0 while they are playing, with their name and face."""
    mine: bool
    role: str | None
    """That the reader can come to it in."""
    replay: str


def entrant_faces(ranks: list[Rank], reader: Entry | None) -> list[EntrantFace]:
    entries = (it.entry for it in ranks)
    return [EntrantFace(it.number, it.name, it.avatar, it.account, it is reader) for it in entries]


def standing_rows(
    tournament: Tournament, ranks: list[Rank], reader: Entry | None
) -> list[StandingRow]:
    scored = any(it.has_played for it in ranks)
    finalists = [it for heat in tournament.heats if heat.final for it in heat.bouts[0].entries]
    best = [it.entry.number for it in ranks if it.entry.part is Part.IN][:FINALISTS]
    leaders = finalists or (best if scored and not tournament.over else [])
    rows = []
    for place, it in enumerate(ranks, start=1):
        who = it.entry
        note = "left" if who.part is Part.LEFT else "finalist" if who.number in finalists else None
        rows.append(
            StandingRow(
                who.number,
                who.name,
                who.avatar,
                who.account,
                place if scored else None,
                (it.points, it.wins, it.opposition, it.in_hand),
                who.number in leaders,
                note,
                who is reader,
            )
        )
    return rows


def bout_cards(
    tournament: Tournament, reader: Entry | None, role: str | None, *, replays: bool
) -> list[BoutCard]:
    """The latest heat's, with those in play first. One that an early end cut off is left out."""
    listed = {it.number: it for it in tournament.entries if it.part is not Part.REMOVED}
    cards = []
    for heat in tournament.heats[-1:]:
        for number, bout in sorted(enumerate(heat.bouts, 1), key=lambda it: bool(it[1].finishes)):
            if not bout.code or (tournament.over and not bout.finishes):
                continue
            places = [it.place for it in bout.finishes] or [0] * len(bout.entries)
            seats = [
                (place, listed[it].name, listed[it].avatar)
                for place, it in zip(places, bout.entries, strict=True)
                if it in listed
            ]
            card = BoutCard(
                bout.code,
                None if heat.final else number,
                tuple(sorted(seats, key=lambda it: it[0])),
                reader is not None and reader.number in bout.entries,
                None if bout.finishes else role,
                bout.replay if replays else "",
            )
            cards.append(card)
    return cards
