"""Apply one command to a table. The same table comes back if nothing changed."""

from collections.abc import Sequence
from dataclasses import replace

from uno.bots.policy import Level
from uno.engine.refusal import N_, InvalidError, NotAllowedError, NotNowError, RefusedError
from uno.table import (
    clock,
    deadlines,
    dealer,
    options,
    parents,
    results,
    rounds,
    seat_order,
    seating,
)
from uno.table import commands as cmd
from uno.table.model import Member, Person, Step, Table
from uno.table.powers import Power, require
from uno.table.telling import chat, muting, news, reactions


class ClosedError(RefusedError):
    def __init__(self) -> None:
        super().__init__(N_("This table has closed."))


class StrangerError(NotAllowedError):
    def __init__(self) -> None:
        super().__init__(N_("You are not at this table."))


def open_table(blank: Table, host: Person, step: Step, bots: Sequence[Level] = ()) -> Table:
    """Bring the host, or a shared screen, to a new table. With bots, deal at once."""
    table = replace(blank, options=options.checked(blank.options, chosen_code=blank.chosen_code))
    table = seating.join(table, host, step)
    for level in bots:
        table = seating.add_bot(table, level, step)
    return _settle(blank, rounds.start(table, step) if bots else table, step)


def open_scheduled(blank: Table, people: Sequence[Person], step: Step) -> Table:
    """Open a table that has a schedule in place of a host, and deal to these people."""
    return _settle(blank, parents.deal_for(blank, people, step), step)


def apply(table: Table, command: cmd.Command, step: Step) -> Table:
    """Raises a `RefusedError`, in which case `step.events` is to be thrown away."""
    if table.closed:
        if isinstance(command, cmd.Tick | cmd.WentAway | cmd.SignIn | cmd.WearAvatar):
            return table
        raise ClosedError
    after = _dispatch(clock.give_back_downtime(table, step), command, step)
    if after is table:
        return table
    if table.asleep and not after.asleep:
        after = seating.woken(clock.restarted(after, step.now), step.now)
    by = command.by if isinstance(command, cmd.Request) else None
    return news.announce(table, _settle(table, after, step), by)


def _settle(before: Table, table: Table, step: Step) -> Table:
    table = parents.between_rounds(results.with_result(table), step.now)
    table = seat_order.keep_pairs(before, seat_order.fill_seats(table))
    table = dealer.keep_time(table, step.now)
    return replace(
        table, clock=clock.clock_for(table, step), version=table.version + 1, updated_at=step.now
    )


def _dispatch(table: Table, command: cmd.Command, step: Step) -> Table:
    match command:
        case cmd.Request():
            return _from_a_member(table, command, step)
        case cmd.Tick():
            return deadlines.tick(table, step)
        case cmd.Join(person, formerly, instead_of):
            if instead_of:
                return seating.join_instead(table, person, instead_of, step, formerly)
            return seating.join(table, person, step, formerly)
        case cmd.Assign(person):
            return seating.arrive(table, person, step)
        case cmd.ForceName() | cmd.ForceTitle():
            return _overrule(table, command)
        case cmd.SwitchOff(browser):
            screen = table.screen(browser)
            return seating.switch_off(table, screen) if screen else table
        case cmd.MoveSeat(person, key):
            return seating.move_seat(table, person, key, step)
        case cmd.SignIn(player, account):
            return seating.sign_in(table, player, account, step)
        case cmd.WearAvatar(player, avatar):
            return seating.wear(table, player, avatar)
        case cmd.WentAway(player, since):
            member = table.person(player)
            if member is None or member.absent:
                return table
            return table.with_member(replace(member, absent_since=since))
        case cmd.Close():
            return seating.close(table)
        case cmd.Obey() | cmd.MoveOn() | cmd.Expel() | cmd.Pardon() | cmd.Adopt():
            return parents.follow(table, command, step)


def _overrule(table: Table, command: cmd.ForceName | cmd.ForceTitle) -> Table:
    if isinstance(command, cmd.ForceTitle):
        return replace(table, options=replace(table.options, title=command.title))
    member = table.person(command.player)
    return seating.force_name(table, member, command.name) if member else table


def _from_a_member(table: Table, command: cmd.Request, step: Step) -> Table:
    member = table.person(command.by)
    if member is None:
        raise StrangerError
    if member.absent:
        member = replace(member, absent_since=None)
        table = table.with_member(member)
        if table.schedule and table.running and rounds.on_turn(table, table.running) == member:
            # The cards were dealt before they could be here.
            table = clock.restarted(table, step.now)
    if power := _NEEDS.get(type(command)):
        require(table, member, power, step.now)
        if power is Power.ARRANGE:
            return _arrange(table, member, command, step)
        return _exercise(table, member, command, step)
    return _request(table, member, command, step)


def _request(table: Table, member: Member, command: cmd.Request, step: Step) -> Table:
    """What any member may ask for."""
    match command:
        case cmd.Act(_, action, prompt):
            return rounds.act(table, member, action, prompt, step)
        case cmd.Say(_, phrase, text):
            return chat.say(table, member, phrase, text, step.now)
        case cmd.React(_, reaction):
            return reactions.send(table, member, reaction, step.now)
        case cmd.Mute(_, target, on):
            return muting.mute(table, member, _other(table, member, target), on=on)
        case cmd.Leave():
            return seating.leave(table, member, step)
        case cmd.Forget():
            return seating.forget(table, member, step)
        case cmd.SitOut(_, on):
            return seating.sit_out(table, member, on=on)
        case cmd.ShowHandOnly(_, on) if on != member.hand_only:
            return table.with_member(replace(member, hand_only=on))
        case cmd.ComeBack() if member.timeouts:
            return table.with_member(replace(member, timeouts=0))
    return table


_NEEDS: dict[type[cmd.Request], Power] = {
    cmd.Start: Power.START,
    cmd.Pause: Power.PAUSE,
    cmd.Resume: Power.RESUME,
    cmd.AddBot: Power.ARRANGE,
    cmd.SetLevel: Power.ARRANGE,
    cmd.Configure: Power.ARRANGE,
    cmd.Reseat: Power.ARRANGE,
    cmd.ShuffleSeats: Power.ARRANGE,
    cmd.Help: Power.HELP,
    cmd.Remove: Power.MODERATE,
    cmd.HandOver: Power.REPLACE_HOST,
    cmd.Lock: Power.MODERATE,
    cmd.AllowFreeText: Power.MODERATE,
    cmd.SetPace: Power.SET_PACE,
    cmd.AutoDraw: Power.AUTO_DRAW,
    cmd.SkipToResult: Power.SKIP_TO_RESULT,
    cmd.GetReady: Power.GET_READY,
    cmd.Rename: Power.RENAME,
    cmd.CallStandIn: Power.CALL_STAND_IN,
}


def _arrange(table: Table, host: Member, command: cmd.Request, step: Step) -> Table:
    """What the host sets up between rounds."""
    match command:
        case cmd.AddBot(_, level):
            return seating.add_bot(table, level, step)
        case cmd.SetLevel(_, target, level):
            return seating.set_level(table, _other(table, host, target), level)
        case cmd.Reseat(_, target, place):
            return seat_order.move(table, _member(table, target), place)
        case cmd.ShuffleSeats():
            return seat_order.shuffle(table, step.rng)
    assert isinstance(command, cmd.Configure)
    return options.configure(table, command)


def _exercise(table: Table, member: Member, command: cmd.Request, step: Step) -> Table:
    """What needs any other power, once the member is known to have it."""
    match command:
        case cmd.Start():
            table = table.with_member(replace(member, timeouts=0))
            return rounds.start(seat_order.for_the_deal(table), step)
        case cmd.Pause():
            return replace(table, paused_at=step.now)
        case cmd.Resume():
            return replace(table, paused_at=None)
        case cmd.Help(_, target, on):
            return _help(table, _member(table, target), on, step.now)
        case cmd.Remove(_, target):
            if screen := next((it for it in table.screens if it.id == target), None):
                return seating.remove_screen(table, screen)
            return seating.remove(table, member, _other(table, member, target), step)
        case cmd.HandOver(_, target):
            if _other(table, member, target).is_bot:
                raise InvalidError(N_("A bot cannot be the host."))
            return replace(table, host=target)
        case cmd.Lock() | cmd.AllowFreeText() | cmd.SetPace() | cmd.AutoDraw():
            return options.switch(table, command)
        case cmd.SkipToResult():
            return clock.hurried(table, step.now)
        case cmd.GetReady(_, on):
            return table.with_member(replace(member, ready=on))
        case cmd.Rename(_, name):
            return seating.rename(table, member, name)
    assert isinstance(command, cmd.CallStandIn)
    assert table.running is not None
    return rounds.time_out(table, table.running, step)


def _help(table: Table, member: Member, on: bool, now: float) -> Table:
    if member.is_bot:
        raise InvalidError(N_("A bot needs no helping hand."))
    if on == member.helped:
        return table
    if table.running and rounds.on_turn(table, table.running) == member:
        table = clock.restarted(table, now)
    return table.with_member(replace(member, helped=on, timeouts=0))


def _other(table: Table, host: Member, target: int) -> Member:
    if target == host.id:
        raise InvalidError(N_("Choose someone other than yourself."))
    return _member(table, target)


def _member(table: Table, target: int) -> Member:
    if member := table.member(target):
        return member
    if any(it.id == target for it in table.screens):
        raise InvalidError(N_("That is a shared screen, not a player."))
    raise NotNowError(N_("That player is no longer at this table."))
