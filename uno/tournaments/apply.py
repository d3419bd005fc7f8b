"""Apply one command to a tournament, and say when it next needs attention."""

from dataclasses import replace

from uno.engine.refusal import N_, NotAllowedError, NotNowError
from uno.table.clock import downtime_since
from uno.table.model import Step
from uno.tournaments import commands as cmd
from uno.tournaments import entering, heats, terms
from uno.tournaments.model import (
    BREAK_SECONDS,
    FEWEST_ENTRANTS,
    LONGEST_PAUSE_SECONDS,
    Part,
    Tournament,
)

ORGANISER_ONLY = N_("Only the organiser can do that.")
_ORDERS_SECONDS = 3
"""How long orders are left to the process that is giving them."""
_CHECK_SECONDS = 60
"""How often to look for a table that has closed without a result."""
_HAS_BEGUN = N_("The tournament has already started.")


def apply(tournament: Tournament, command: cmd.TournamentCommand, step: Step) -> Tournament:
    """The same tournament comes back if nothing changed. Raises a `RefusedError`."""
    after = _dispatch(give_back_downtime(tournament, step), command, step)
    if after == tournament:
        return tournament
    return replace(after, version=tournament.version + 1, updated_at=step.now)


def due_at(tournament: Tournament, now: float) -> float | None:
    if tournament.orders_given < tournament.orders:
        return now + _ORDERS_SECONDS
    if tournament.over or not tournament.heats:
        return None
    return goes_on_at(tournament) or now + _CHECK_SECONDS


def goes_on_at(tournament: Tournament) -> float | None:
    """When a pause or a break ends by itself."""
    if tournament.paused_at is not None:
        return tournament.paused_at + LONGEST_PAUSE_SECONDS
    return tournament.since + BREAK_SECONDS if tournament.in_a_break else None


def give_back_downtime(tournament: Tournament, step: Step) -> Tournament:
    lost = downtime_since(tournament.updated_at, step)
    if not lost or tournament.over or not tournament.heats:
        return tournament
    paused_at = tournament.paused_at and tournament.paused_at + lost
    return replace(tournament, since=tournament.since + lost, paused_at=paused_at)


def _dispatch(tournament: Tournament, command: cmd.TournamentCommand, step: Step) -> Tournament:
    match command:
        case cmd.Enter(person):
            return entering.enter(tournament, person, step)
        case cmd.Withdraw(by, forget):
            return entering.withdraw(tournament, by, forget=forget)
        case cmd.Become(player, person, seat_only):
            if tournament.organiser == player and not seat_only:
                tournament = replace(tournament, organiser=person.player)
            return entering.become(tournament, player, person)
        case cmd.Count(table_id, result, round_id):
            return heats.count(tournament, table_id, result, round_id, step.now)
        case cmd.Advance(closed):
            return _advance(heats.write_off(tournament, closed, step.now), step)
        case cmd.OrdersGiven(number):
            return replace(tournament, orders_given=max(number, tournament.orders_given))
        case cmd.ByOrganiser(by):
            if by != tournament.organiser:
                raise NotAllowedError(ORGANISER_ONLY)
            return _organise(tournament, command, step)


def _advance(tournament: Tournament, step: Step) -> Tournament:
    if (at := goes_on_at(tournament)) is None or at > step.now:
        return tournament
    if tournament.paused_at is not None:
        return _hold(tournament, step.now, on=False)
    return heats.begin_next(tournament, step)


def _organise(tournament: Tournament, command: cmd.ByOrganiser, step: Step) -> Tournament:
    match command:
        case cmd.Disqualify(_, target):
            # Even afterwards, so that an offensive name can be taken off the results.
            entry = next((it for it in tournament.entries if it.number == target), None)
            if entry is None:
                raise NotNowError(N_("That player is not in this tournament."))
            return entering.drop(tournament, entry, Part.REMOVED)
        case _ if tournament.over:
            raise NotNowError(entering.IS_OVER)
        case cmd.SetTerms() | cmd.Begin() if tournament.heats:
            raise NotNowError(_HAS_BEGUN)
        case cmd.SetTerms(_, chosen):
            return replace(tournament, terms=terms.checked(chosen))
        case cmd.Begin():
            if len(tournament.field) < FEWEST_ENTRANTS:
                message = N_("A tournament needs at least %(least)d players.")
                raise NotNowError(message, least=FEWEST_ENTRANTS)
            return heats.begin_next(tournament, step)
        case cmd.EndBreak():
            if not tournament.in_a_break:
                raise NotNowError(N_("There is no break to cut short just now."))
            return heats.begin_next(tournament, step)
        case cmd.Hold(_, on):
            if not tournament.heats:
                raise NotNowError(N_("The tournament has not started yet."))
            return _hold(tournament, step.now, on=on)
    assert isinstance(command, cmd.End)
    return replace(tournament, over=True, paused_at=None, orders=tournament.orders + 1)


def _hold(tournament: Tournament, now: float, *, on: bool) -> Tournament:
    paused_at, orders = tournament.paused_at, tournament.orders + 1
    if on and paused_at is None:
        return replace(tournament, paused_at=now, orders=orders)
    if paused_at is not None and not on:
        since = tournament.since + now - paused_at
        return replace(tournament, paused_at=None, since=since, orders=orders)
    return tournament
