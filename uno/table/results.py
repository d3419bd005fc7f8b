"""What a round adds to its players' records, and whether it counts towards the leaderboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from uno.engine.position import Standing
from uno.engine.rules import HouseRule, Mode
from uno.engine.state import Over, Round
from uno.table.model import Member, Table

TURNS_BEFORE_A_WALKOVER_COUNTS = 3


class Ranking(StrEnum):
    RANKED = "ranked"
    HAS_BOTS = "has_bots"
    TOO_FEW_ACCOUNTS = "too_few_accounts"


@dataclass(frozen=True, slots=True)
class SeatResult:
    seat: int
    player: str
    ranked: bool
    won: bool
    points: int


@dataclass(frozen=True, slots=True)
class RoundSummary:
    """What a replay needs besides the log."""

    mode: Mode
    house_rules: tuple[HouseRule, ...]
    names: tuple[str, ...]
    bots: tuple[int, ...]


def ranking(seated: Sequence[Member]) -> Ranking:
    if any(member.is_bot for member in seated):
        return Ranking.HAS_BOTS
    enough = sum(member.account for member in seated) >= 2
    return Ranking.RANKED if enough else Ranking.TOO_FEW_ACCOUNTS


def just_ended(before: Table | None, after: Table) -> Round | None:
    """The round that this change ended: by a win, or by closing the table under it."""
    return after.round if before and before.running and not after.running else None


def results(table: Table, state: Round) -> list[SeatResult]:
    """If nobody won, there are only the losses of those who left."""
    over = state.phase if isinstance(state.phase, Over) else None
    found = []
    for seat, entrant in enumerate(table.lineup):
        member = table.member(entrant.member)
        player = member.player if member else entrant.left_as
        if player is None:
            continue
        ranked = table.ranked and entrant.account
        if over and over.winner == seat:
            earned = not entrant.removed_someone and not _early_walkover(table, state, seat)
            found.append(SeatResult(seat, player, ranked and earned, True, over.points))
        else:
            found.append(SeatResult(seat, player, ranked, False, 0))
    return found


def summary(table: Table) -> RoundSummary:
    bots = tuple(seat for seat, it in enumerate(table.lineup) if it.bot)
    names = tuple(entrant.name for entrant in table.lineup)
    return RoundSummary(table.options.mode, table.options.house_rules, names, bots)


def _early_walkover(table: Table, state: Round, winner: int) -> bool:
    at = state.position
    if not at.hands[winner] or Standing.LEFT not in at.standings:
        return False
    counted = zip(table.turns_had, at.standings, strict=True)
    fewest = min(turns for turns, standing in counted if standing is not Standing.KNOCKED_OUT)
    return fewest < TURNS_BEFORE_A_WALKOVER_COUNTS
