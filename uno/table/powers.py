"""Who may do what right now. Commands and the page's buttons both read it from here."""

from enum import StrEnum, auto

from uno.engine.refusal import N_, NotAllowedError, NotNowError, RefusedError
from uno.table.model import Member, Solo, Status, Table
from uno.table.rounds import on_turn
from uno.table.solo import SET_UP_FOR_YOU

OPEN_PAUSE_SECONDS = 5 * 60
SLOW_TURN_SECONDS = 60
PLACE_KEPT_SECONDS = 10 * 60
BETWEEN_ROUNDS = N_("That has to wait until this round is over.")
RUN_BY_A_TOURNAMENT = N_("The tournament runs this table, so nobody here can do that.")
RUNS_ITSELF = N_("This table has no host. It seats people and deals by itself.")
_NO_DAILY_HINTS = N_("The daily deal has no hints, so that it is the same for all.")


class Power(StrEnum):
    START = auto()
    PAUSE = auto()
    RESUME = auto()
    ARRANGE = auto()
    """Add bots, move seats and change the settings."""
    MODERATE = auto()
    """Remove members, lock the table and switch free text."""
    SET_PACE = auto()
    REPLACE_HOST = auto()
    """Hand the role over, or remove a host who has abandoned the table."""
    HELP = auto()
    """Give a seat a helping hand, or take it away."""
    RENAME = auto()
    CALL_STAND_IN = auto()
    GET_READY = auto()
    AUTO_DRAW = auto()
    SKIP_TO_RESULT = auto()
    HINT = auto()


def powers(table: Table, member: Member, now: float) -> frozenset[Power]:
    hosts = _hosts(table, member)
    return frozenset(it for it in Power if not _objection(table, member, it, now, hosts))


def has_power(table: Table, member: Member, power: Power, now: float) -> bool:
    return _objection(table, member, power, now, _hosts(table, member)) is None


def require(table: Table, member: Member, power: Power, now: float) -> None:
    if objection := _objection(table, member, power, now, _hosts(table, member)):
        kind, message = objection
        raise kind(message)


def leader(table: Table) -> Member | None:
    """The host or, while the host is away, the player who came first of those who are here.

    They can run the table as its host would, so it never waits on someone who is not there.
    """
    host = table.member(table.host)
    if host is None or not host.away:
        return host
    here = [person for person in table.people if not person.absent]
    return min(here, key=lambda it: (it.idle, it is not host, not it.seated, it.id), default=host)


def open_pause_at(table: Table) -> float | None:
    """When anyone may end the pause."""
    if table.paused_at is None or table.schedule:
        return None
    return table.paused_at + OPEN_PAUSE_SECONDS


def slow_turn_at(table: Table) -> float | None:
    """When the others may call the stand-in for the person on turn if they have no clock."""
    state, clock = table.running, table.clock
    if not state or not clock or clock.frozen_at is not None:
        return None
    member = on_turn(table, state)
    alone = len([it for it in table.people if it.seated or it.id == table.host]) < 2
    timed = table.options.turn_seconds and not member.helped
    if member.is_bot or member.away or timed or alone:
        return None
    return clock.started_at + SLOW_TURN_SECONDS


_Objection = tuple[type[RefusedError], str]
_HOST_ONLY = NotAllowedError, N_("Only the host can do that.")
_THE_HOSTS = {Power.MODERATE, Power.SET_PACE, Power.ARRANGE, Power.PAUSE, Power.START, Power.HELP}
_BETWEEN_ROUNDS_ONLY = {Power.START, Power.ARRANGE, Power.RENAME, Power.GET_READY}
_ALONE_ONLY = {Power.AUTO_DRAW, Power.SKIP_TO_RESULT, Power.HINT}
_LEFT_TO_A_SOLO_PLAYER = {
    Power.SET_PACE,
    Power.PAUSE,
    Power.RESUME,
    Power.RENAME,
    Power.SKIP_TO_RESULT,
    Power.HINT,
}


def _objection(
    table: Table, member: Member, power: Power, now: float, hosts: bool
) -> _Objection | None:
    if objection := _against_any_host(table, power):
        return objection
    if power in _THE_HOSTS and not hosts:
        return _HOST_ONLY
    if power in _BETWEEN_ROUNDS_ONLY:
        return (NotNowError, BETWEEN_ROUNDS) if table.running else None
    if power in _ALONE_ONLY and len(table.people) > 1:
        return NotNowError, N_("That is only for someone who is alone with bots.")
    match power:
        case Power.REPLACE_HOST if member.id != table.host:
            return _against_deposing(table, now) if hosts else _HOST_ONLY
        case Power.HELP if table.running and table.ranked:
            # Otherwise a host who was losing could take the round off the leaderboard.
            return NotNowError, BETWEEN_ROUNDS
        case Power.PAUSE if table.status is not Status.PLAYING:
            return NotNowError, N_("There is no round in play to pause.")
        case Power.SKIP_TO_RESULT if not _is_out_of_play(table, member):
            return NotNowError, N_("You can skip to the result once you are out of the round.")
        case Power.RESUME:
            opens = open_pause_at(table)
            if opens is None:
                return NotNowError, N_("The game is not paused.")
            if not (hosts or now >= opens):
                return NotAllowedError, N_("Only the host can resume in the first five minutes.")
        case Power.CALL_STAND_IN:
            return _against_a_stand_in(table, member, now, hosts=hosts)
    return None


def _hosts(table: Table, member: Member) -> bool:
    if table.schedule:
        return False
    return member.id == table.host or member.id == (leader(table) or member).id


def _against_any_host(table: Table, power: Power) -> _Objection | None:
    """Some tables are set up for their players, who may change little or nothing."""
    if table.schedule:
        return None if power is Power.CALL_STAND_IN else (NotAllowedError, RUN_BY_A_TOURNAMENT)
    if table.dealer and power is not Power.RENAME:
        return NotAllowedError, RUNS_ITSELF
    if solo := table.solo:
        if solo is Solo.DAILY and power is Power.HINT:
            return NotAllowedError, _NO_DAILY_HINTS
        if power not in _LEFT_TO_A_SOLO_PLAYER:
            return NotAllowedError, SET_UP_FOR_YOU
    return None


def _against_deposing(table: Table, now: float) -> _Objection | None:
    host = table.member(table.host)
    if host and (host.absent_since is None or now < host.absent_since + PLACE_KEPT_SECONDS):
        return NotAllowedError, N_(
            "The host keeps their place until they have been gone ten minutes."
        )
    return None


def _is_out_of_play(table: Table, member: Member) -> bool:
    state = table.running if table.status is Status.PLAYING else None
    return state is not None and table.seat_of(member.id) not in state.position.playing


def _against_a_stand_in(
    table: Table, member: Member, now: float, *, hosts: bool
) -> _Objection | None:
    slow = slow_turn_at(table)
    if not (member.seated or hosts):
        return NotAllowedError, N_("You are watching this round.")
    if slow is None or now < slow or not table.running:
        return NotNowError, N_("The stand-in can be called once a turn has taken a minute.")
    waited_for = on_turn(table, table.running)
    if member == waited_for:
        return NotNowError, N_("It is your own turn.")
    if waited_for.helped and not hosts and waited_for != leader(table):
        return _HOST_ONLY
    return None
