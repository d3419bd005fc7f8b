"""A finished round's result: worked out once, stored with the table, and never changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from uno.bots.policy import Level
from uno.engine.position import Standing
from uno.engine.rules import KNOCKOUT_POINTS, HouseRule, Mode, Rules
from uno.engine.state import Over, Round
from uno.engine.teams import team_of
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
    out_of_time: bool = False
    seed: str = ""
    """Empty for a round from before there were seals."""
    day: int = 0
    """Of a daily deal."""


def entrant_for(it: Member) -> Entrant:
    return Entrant(
        it.id, it.name, it.account, it.is_bot, avatar=it.avatar, helped=it.helped, level=it.level
    )


def ranking(table: Table) -> Ranking:
    """Of a round that those who are seated would be dealt."""
    return _ranking(table.options.rules, [entrant_for(it) for it in table.seated])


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


def summary(table: Table, result: Result) -> RoundSummary:
    bots = tuple(seat for seat, it in enumerate(result.placings) if it.bot)
    names = tuple(it.name for it in result.placings)
    faces = tuple(it.avatar for it in result.placings)
    day = table.parent.day if table.parent else 0
    return RoundSummary(
        result.mode, result.house_rules, names, bots, faces, result.out_of_time, table.seed, day
    )


def level_faced(table: Table, result: Result) -> Level | None:
    """The weakest bot's level, if the round was a fair test of one person against bots.

    A set deal is no such test, and nor is a round with a partner or a win after removing a bot.
    """
    people = [it for it in table.lineup if not it.bot]
    levels = [it.level for it in table.lineup if it.level]
    if len(people) != 1 or table.solo or result.ranking is Ranking.PARTNERS:
        return None
    if people[0].removed_someone and table.seat_of(people[0].member) == result.winner:
        return None
    return min(levels, key=list(Level).index, default=None)


def _ranking(rules: Rules, lineup: Sequence[Entrant]) -> Ranking:
    if rules.partners:
        return Ranking.PARTNERS
    if any(it.bot for it in lineup):
        return Ranking.HAS_BOTS
    if any(it.helped for it in lineup):
        return Ranking.HELPED
    return Ranking.RANKED if sum(it.account for it in lineup) >= 2 else Ranking.TOO_FEW_ACCOUNTS


def _result(table: Table, state: Round) -> Result:
    over = state.phase if isinstance(state.phase, Over) else None
    winner = over.winner if over else None
    schedule = table.schedule
    # When time runs out, the winner is only the first of any who tie.
    outright = None if schedule and schedule.out_of_time else winner
    by_seat = bool(schedule and schedule.final)
    orders = [
        (*_order(table, state, seat, outright), seat * by_seat) for seat in range(len(table.lineup))
    ]
    teams = [team_of(state.rules, len(orders), seat) for seat in range(len(orders))]
    placings = []
    for seat, entrant in enumerate(table.lineup):
        member = table.member(entrant.member)
        unearned = seat == winner and (
            entrant.removed_someone or _early_walkover(table, state, seat)
        )
        ahead = {team for team, order in zip(teams, orders, strict=True) if order < orders[seat]}
        placing = Placing(
            member=entrant.member,
            name=entrant.name,
            player=member.player if member else entrant.left_as,
            bot=entrant.bot,
            account=entrant.account,
            place=1 + len(ahead),
            standing=state.position.standings[seat],
            in_hand=_in_hand(state, seat),
            score=member.score if member else 0,
            ranked=table.ranked and entrant.account and not unearned,
            avatar=entrant.avatar,
            team=teams[seat] if state.rules.partners else None,
            helped=member.helped if member else entrant.helped,
        )
        placings.append(placing)
    options, victor = table.options, None if winner is None else table.at_seat(winner)
    return Result(
        winner=winner,
        points=over.points if over else 0,
        placings=tuple(placings),
        ranking=_ranking(state.rules, table.lineup),
        mode=options.mode,
        house_rules=options.house_rules,
        turn_seconds=options.turn_seconds,
        target_score=options.target_score,
        won_match=table.champion is not None,
        rounds_won=victor.wins if victor else 0,
        highlights=highlights.best(table, state),
        out_of_time=bool(schedule and schedule.out_of_time),
    )


def _order(table: Table, state: Round, seat: int, winner: int | None) -> tuple[int, int]:
    """The winner, the fewest points in hand, the latest to be knocked out, and then leavers.

    Partners count as one, but for a partner who left.
    """
    standings = state.position.standings
    team = [it for it in (seat, state.partner_of(seat)) if it is not None]
    if standings[seat] is Standing.LEFT:
        return 3, 0
    if winner in team:
        return 0, 0
    if any(standings[it] is Standing.PLAYING for it in team):
        return 1, sum(_in_hand(state, it) for it in team)
    # Format 1 did not keep the order, so its knockouts share the lowest of these places.
    return 2, min((-turn for turn, it in enumerate(table.knocked_out) if it in team), default=1)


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
