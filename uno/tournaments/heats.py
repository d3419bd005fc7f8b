"""From one heat to the next: drawing its tables, giving them orders and counting their results."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from uno.engine.position import Standing
from uno.engine.rules import KNOCKOUT_POINTS, MIN_SEATS
from uno.table.apply import open_scheduled
from uno.table.commands import Obey
from uno.table.model import Parent, Person, Result, Schedule, Step, Table
from uno.table.naming.codes import new_code
from uno.tournaments import pairing
from uno.tournaments.model import FINALISTS, Bout, Finish, Heat, Part, Tournament
from uno.tournaments.standings import standings
from uno.tournaments.terms import table_options


def begin_next(tournament: Tournament, step: Step) -> Tournament:
    """With too few left for a heat it is the final, and with too few for that, the end."""
    order = [it.entry.number for it in standings(tournament) if it.entry.part is Part.IN]
    if not tournament.heats:
        step.rng.shuffle(order)
    if tournament.has_a_heat_to_come and len(order) >= pairing.SMALLEST_TABLE:
        met = pairing.meetings(it.entries for heat in tournament.heats for it in heat.bouts)
        tables = [step.rng.sample(it, len(it)) for it in pairing.split(order, met)]
        heat = Heat(tuple(_bout(it, step) for it in tables))
    elif len(order) >= MIN_SEATS:
        heat = Heat((_bout(order[:FINALISTS], step),), final=True)
    elif order:
        walkover = Bout("", "", tuple(order), (Finish(1, False, 0),))
        heat = Heat((walkover,), final=True)
    else:
        return replace(tournament, over=True, paused_at=None)
    after = replace(tournament, heats=(*tournament.heats, heat), since=step.now, paused_at=None)
    return replace(after, over=not after.in_play)


def new_tables(before: Tournament, after: Tournament, step: Step) -> Iterator[tuple[Table, Step]]:
    """The tables of a heat that has just begun, each with the step that logged its deal."""
    if len(after.heats) == len(before.heats):
        return
    people = {it.number: Person(it.player, it.name, it.account, it.avatar) for it in after.entries}
    schedule = Schedule(len(after.heats), after.heats[-1].final, 60 * after.terms.minutes, step.now)
    for bout in after.in_play:
        blank = Table(
            bout.table_id,
            bout.code,
            table_options(after.terms),
            network=after.network,
            parent=Parent(after.path, after.club, after.id),
            schedule=schedule,
        )
        own = replace(step, events=[])
        yield open_scheduled(blank, [people[it] for it in bout.entries], own), own


def orders(tournament: Tournament) -> dict[str, Obey]:
    """By table."""
    gone = {it.number for it in tournament.entries if it.part is not Part.IN}
    return {
        bout.table_id: Obey(
            number=tournament.orders,
            paused=tournament.paused_at is not None,
            dropped=tuple(seat for seat, it in enumerate(bout.entries) if it in gone),
            stop=tournament.over,
        )
        for bout in tournament.in_play
    }


def count(
    tournament: Tournament, table_id: str, result: Result, round_id: str, now: float
) -> Tournament:
    bout = next((it for it in tournament.in_play if it.table_id == table_id), None)
    if bout is None or tournament.over:
        return tournament
    finishes = tuple(
        # Leaving is no way to be rid of one's cards.
        Finish(it.place, False, KNOCKOUT_POINTS)
        if it.standing is Standing.LEFT
        else Finish(it.place, seat in result.winners, it.in_hand)
        for seat, it in enumerate(result.placings)
    )
    replay = round_id if result.winners else ""
    return _finished(tournament, replace(bout, finishes=finishes, replay=replay), now)


def write_off(tournament: Tournament, table_ids: frozenset[str], now: float) -> Tournament:
    """Everyone at these tables ties."""
    for bout in tournament.in_play:
        if bout.table_id in table_ids and not tournament.over:
            tied = (Finish(1, False, 0),) * len(bout.entries)
            tournament = _finished(tournament, replace(bout, finishes=tied), now)
    return tournament


def _finished(tournament: Tournament, bout: Bout, now: float) -> Tournament:
    *earlier, heat = tournament.heats
    bouts = tuple(bout if it.table_id == bout.table_id else it for it in heat.bouts)
    after = replace(tournament, heats=(*earlier, replace(heat, bouts=bouts)))
    if after.in_play:
        return after
    if heat.final:
        return replace(after, over=True, paused_at=None)
    return replace(after, since=after.paused_at or now)


def _bout(entries: Sequence[int], step: Step) -> Bout:
    return Bout(f"{step.rng.getrandbits(64):016x}", new_code(step.rng), tuple(entries))
