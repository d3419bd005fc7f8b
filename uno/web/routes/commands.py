"""Everything that a member can post to a table."""

from collections.abc import Awaitable, Callable

from quart import Blueprint, Response, abort

from uno.engine.refusal import N_, InvalidError, RefusedError
from uno.engine.teams import PARTNER_RULES
from uno.live.room import Room
from uno.storage.moderation.shutouts import TABLE_SECONDS
from uno.storage.people import players
from uno.storage.people.players import Player
from uno.table import commands as cmd
from uno.table.avatars import Reaction
from uno.table.model import Table
from uno.table.naming import text
from uno.table.powers import Power, has_power, require
from uno.tournaments.commands import Withdraw
from uno.web import context
from uno.web.http.forms import PACE_PROBLEM, Form, posted, required
from uno.web.http.parent_lookup import club_of
from uno.web.http.responses import from_htmx, go_to, no_content, see_other
from uno.web.http.table_lookup import find_own_room, find_viewed_room
from uno.web.pages.table import settings_page, table_page
from uno.web.security import in_public, rate_limits, signatures, table_limits
from uno.web.security.admission import as_clubmate
from uno.web.security.passwords import hasher

blueprint = Blueprint("commands", __name__, url_prefix="/t/<code>")

Parse = Callable[[str, Form], cmd.Request]

_SIMPLE: dict[str, Parse] = {
    "actions": lambda by, form: cmd.Act(by, form.action(), form.prompt()),
    "bots": lambda by, form: cmd.AddBot(by, form.level()),
    "level": lambda by, form: cmd.SetLevel(by, form.required_target(), form.level()),
    "host": lambda by, form: cmd.HandOver(by, form.required_target()),
    "pause": lambda by, _: cmd.Pause(by),
    "resume": lambda by, _: cmd.Resume(by),
    "lock": lambda by, form: cmd.Lock(by, form.on()),
    "free-text": lambda by, form: cmd.AllowFreeText(by, form.on()),
    "pace": lambda by, form: cmd.SetPace(by, required(form.pace(), PACE_PROBLEM)),
    "auto-draw": lambda by, form: cmd.AutoDraw(by, form.on()),
    "ready": lambda by, form: cmd.GetReady(by, form.on()),
    "sit-out": lambda by, form: cmd.SitOut(by, form.on()),
    "hand-only": lambda by, form: cmd.ShowHandOnly(by, form.on()),
    "help": lambda by, form: cmd.Help(by, form.required_target(), form.on()),
    "mute": lambda by, form: cmd.Mute(by, form.required_target(), form.on()),
    "skip": lambda by, _: cmd.SkipToResult(by),
    "back": lambda by, _: cmd.ComeBack(by),
    "stand-in": lambda by, _: cmd.CallStandIn(by),
}


def _simple(parse: Parse) -> Callable[[str], Awaitable[Response]]:
    async def view(code: str) -> Response:
        async def work(room: Room, player: Player, form: Form) -> None:
            await context.service().tables.submit(room, parse(player.id, form))

        return await _post(code, work)

    return view


for _path, _parse in _SIMPLE.items():
    blueprint.add_url_rule(f"/{_path}", _path, _simple(_parse), methods=["POST"])


@blueprint.post("/start")
@blueprint.post("/rematch")
async def deal(code: str) -> Response:
    async def work(room: Room, player: Player, _: Form) -> None:
        await table_limits.require_room_to_deal(player.id, room.table.network)
        await context.service().tables.submit(room, cmd.Start(player.id))

    return await _post(code, work)


@blueprint.post("/kick")
async def kick(code: str) -> Response:
    async def work(room: Room, player: Player, form: Form) -> None:
        target = form.required_target()
        member = (await _as_stored(room)).member(target)
        table = await context.service().tables.submit(room, cmd.Remove(player.id, target))
        # At a club's table it is the club that decides who comes back.
        if member and member.player in table.banned and not table.parent:
            await signatures.shut_out(table.id, [member.player], TABLE_SECONDS)

    return await _post(code, work)


@blueprint.post("/seats")
async def seats(code: str) -> Response:
    async def work(room: Room, player: Player, form: Form) -> None:
        change: cmd.Request = cmd.ShuffleSeats(player.id)
        if not form.switch("shuffle"):
            target, problem = form.required_target(), N_("Choose a place for that player.")
            change = cmd.Reseat(player.id, target, required(form.number("place", problem), problem))
        await context.service().tables.submit(room, change)

    return await _post(code, work, "seats")


@blueprint.post("/chat")
async def chat(code: str) -> Response:
    async def work(room: Room, player: Player, form: Form) -> None:
        phrase = form.number("phrase", N_("That is not one of the quick phrases."))
        said: cmd.Request = cmd.Say(player.id, phrase, text.clean_chat(form.raw("text")))
        if reaction := form.choice("reaction", Reaction, N_("That is not one of the reactions.")):
            said = cmd.React(player.id, reaction)
        rate_limits.count(rate_limits.CHAT, player.id)
        await context.service().tables.submit(room, said)

    return await _post(code, work, "chat")


@blueprint.post("/name")
async def rename(code: str) -> Response:
    async def work(room: Room, player: Player, form: Form) -> None:
        if player.account:
            raise InvalidError(N_("You play under your account's name."))
        if not (await _as_stored(room)).options.private:
            await in_public.require_fit_name(form.name())
        await context.service().tables.submit(room, cmd.Rename(player.id, form.name()))
        await players.rename_guest(context.service().database, player.id, form.name())
        if club := await club_of(room.table):
            await as_clubmate(club, form.name(), "")

    return await _post(code, work, "menu")


@blueprint.post("/settings")
async def settings(code: str) -> Response:
    async def work(room: Room, player: Player, form: Form) -> None:
        if form.word("preset"):
            # Here a preset is a button, and takes the place of whatever is ticked but the teams.
            form = form.keeping_only("rule", PARTNER_RULES)
        now, password_hash = context.now(), None
        if password := form.table_password():
            if form.is_ours and form.switch("remove_password"):
                raise InvalidError(N_("Either type a new password or remove it, not both."))
            # Hashing is slow, so first check that this person may change the settings.
            table = await _as_stored(room)
            require(table, table.person(player.id) or abort(403), Power.ARRANGE, now)
            rate_limits.count(rate_limits.PASSWORDS_SET, player.id)
            password_hash = await hasher().hash(password)
        elif form.switch("remove_password"):
            password_hash = ""
        change = cmd.Configure(
            by=player.id,
            mode=form.mode(),
            title=form.title(),
            turn_seconds=form.turn_seconds(),
            private=form.switch("private"),
            password_hash=password_hash,
            house_rules=form.house_rules(form.mode() or room.table.options.mode),
            target_score=form.target_score(),
        )
        await in_public.require_fit_settings(await _as_stored(room), change, player)
        await context.service().tables.submit(room, change)

    return await _post(code, work, "settings")


@blueprint.post("/leave")
async def leave(code: str) -> Response:
    room, viewer = await find_viewed_room(code)
    service, parent = context.service(), room.table.parent
    if room.table.screen(viewer):
        await service.tables.submit(room, cmd.SwitchOff(viewer))
    elif parent and parent.tournament and room.table.is_playing(viewer):
        # The tournament takes them from the table, so that no crash can do only one of the two.
        await service.tournaments.submit(parent.tournament, Withdraw(viewer))
    else:
        await service.tables.submit(room, cmd.Leave(viewer))
    return go_to(parent.path if parent and not room.table.dealer else "/")


async def _as_stored(room: Room) -> Table:
    """A command's room comes from the cache, and another process may have changed the table."""
    return (await context.service().tables.find(room.table.code)).table


async def _post(
    code: str, work: Callable[[Room, Player, Form], Awaitable[None]], origin_page: str = "table"
) -> Response:
    """With scripts off, a refusal is shown on `origin_page`, which keeps what was typed."""
    room, player = await find_own_room(code, cached=True)
    form = await posted()
    try:
        rate_limits.count(rate_limits.COMMANDS, player.id)
        await work(room, player, form)
    except RefusedError as refusal:
        member = room.table.person(player.id)
        if from_htmx() or member is None:
            raise
        if origin_page != "settings":
            return await table_page(room, player, origin_page, refusal, form)
        if has_power(room.table, member, Power.MODERATE, context.now()):
            return settings_page(room.table, player, refusal, form)
        return await table_page(room, player, "table", refusal)
    if from_htmx():
        # If the page's stream does not reach this version soon, it has stalled and the page polls.
        return no_content({"X-Version": str(room.table.version)})
    stays = origin_page in ("chat", "seats") and form.switch("stay")
    return see_other(f"/t/{room.table.code}" + (f"/{origin_page}" if stays else ""))
