"""A finished round's result: worked out once, stored with the table, and never changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from uno.engine.position import Standing
from uno.engine.rules import KNOCKOUT_POINTS, HouseRule, Mode
from uno.engine.state import Over, Round
from uno.table.model import Entrant, Member, Placing, Ranking, Result, Table
from uno.table.telling import highlights

TURNS_BEFORE_A_WALKOVER_COUNTS = 3


@dataclass(frozen=True, slots=True)
class RoundSummary:
    """What a replay needs besides the log."""

    mode: Mode
    house_rules: tuple[HouseRule, ...]
    names: tuple[str, ...]
    bots: tuple[int, ...]
    avatars: tuple[str, ...] = ()
    """Empty for a round from before there were faces."""


def ranking(seated: Iterable[Member]) -> Ranking:
    """Of a round that these members would be dealt."""
    return _ranking([Entrant(it.id, it.name, it.account, it.is_bot) for it in seated])


def with_result(table: Table) -> Table:
    """Give a round that is over its result, unless it has one."""
    state = table.round
    if table.result or state is None or not isinstance(state.phase, Over):
        return table
    return replace(table, result=_result(table, state))


def just_ended(before: Table | None, after: Table) -> Result | None:
    """Of the round that this change ended: by a win, or by closing the table under it."""
    if not (before and before.running and after.round) or after.running:
        return None
    return after.result or _result(after, after.round)


def summary(result: Result) -> RoundSummary:
    bots = tuple(seat for seat, it in enumerate(result.placings) if it.bot)
    names = tuple(it.name for it in result.placings)
    return RoundSummary(
        result.mode, result.house_rules, names, bots, tuple(it.avatar for it in result.placings)
    )


def _ranking(lineup: Sequence[Entrant]) -> Ranking:
    if any(it.bot for it in lineup):
        return Ranking.HAS_BOTS
    return Ranking.RANKED if sum(it.account for it in lineup) >= 2 else Ranking.TOO_FEW_ACCOUNTS


def _result(table: Table, state: Round) -> Result:
    over = state.phase if isinstance(state.phase, Over) else None
    winner = over.winner if over else None
    orders = [_order(table, state, seat, winner) for seat in range(len(table.lineup))]
    placings = []
    for seat, entrant in enumerate(table.lineup):
        member = table.member(entrant.member)
        unearned = seat == winner and (
            entrant.removed_someone or _early_walkover(table, state, seat)
        )
        placing = Placing(
            member=entrant.member,
            name=entrant.name,
            player=member.player if member else entrant.left_as,
            bot=entrant.bot,
            account=entrant.account,
            place=1 + sum(it < orders[seat] for it in orders),
            standing=state.position.standings[seat],
            in_hand=_in_hand(state, seat),
            score=member.score if member else 0,
            ranked=table.ranked and entrant.account and not unearned,
            avatar=entrant.avatar,
        )
        placings.append(placing)
    options, victor = table.options, None if winner is None else table.at_seat(winner)
    return Result(
        winner=winner,
        points=over.points if over else 0,
        placings=tuple(placings),
        ranking=_ranking(table.lineup),
        mode=options.mode,
        house_rules=options.house_rules,
        turn_seconds=options.turn_seconds,
        target_score=options.target_score,
        won_match=table.champion is not None,
        rounds_won=victor.wins if victor else 0,
        highlights=highlights.best(table, state),
    )


def _order(table: Table, state: Round, seat: int, winner: int | None) -> tuple[int, int]:
    """The winner, the fewest points in hand, the latest to be knocked out, and then leavers."""
    match state.position.standings[seat]:
        case Standing.PLAYING:
            return (0, 0) if seat == winner else (1, _in_hand(state, seat))
        case Standing.KNOCKED_OUT:
            # Format 1 did not keep the order, so its knockouts share the lowest of these places.
            return 2, -table.knocked_out.index(seat) if seat in table.knocked_out else 1
        case Standing.LEFT:
            return 3, 0


def _in_hand(state: Round, seat: int) -> int:
    if state.position.standings[seat] is Standing.KNOCKED_OUT:
        return KNOCKOUT_POINTS
    return state.rules.deck.points([card.face for card in state.position.hands[seat]])


def _early_walkover(table: Table, state: Round, winner: int) -> bool:
    at = state.position
    if not at.hands[winner] or Standing.LEFT not in at.standings:
        return False
    counted = zip(table.turns_had, at.standings, strict=True)
    fewest = min(turns for turns, standing in counted if standing is not Standing.KNOCKED_OUT)
    return fewest < TURNS_BEFORE_A_WALKOVER_COUNTS
