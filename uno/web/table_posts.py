"""Everything that a member can post to a table."""

from collections.abc import Awaitable, Callable

from quart import Blueprint, Response, abort

from uno.engine.refusal import N_, InvalidError, RefusedError
from uno.live.room import Room
from uno.storage import players
from uno.storage.players import Player
from uno.table import commands as cmd
from uno.table import text
from uno.table.powers import Power, require
from uno.web import rates
from uno.web.forms import Form, posted
from uno.web.lookup import find_own_room
from uno.web.pages import from_htmx, no_content, see_other
from uno.web.site import site
from uno.web.table_pages import settings_page, table_page

blueprint = Blueprint("table_posts", __name__, url_prefix="/t/<code>")

Parse = Callable[[str, Form], cmd.Request]

_SIMPLE: dict[str, Parse] = {
    "actions": lambda by, form: cmd.Act(by, form.action(), form.prompt()),
    "start": lambda by, _: cmd.Start(by),
    "rematch": lambda by, _: cmd.Start(by),
    "bots": lambda by, form: cmd.AddBot(by, form.level()),
    "level": lambda by, form: cmd.SetLevel(by, form.required_target(), form.level()),
    "kick": lambda by, form: cmd.Remove(by, form.required_target()),
    "host": lambda by, form: cmd.HandOver(by, form.required_target()),
    "pause": lambda by, _: cmd.Pause(by),
    "resume": lambda by, _: cmd.Resume(by),
    "lock": lambda by, form: cmd.Lock(by, form.switch("on") is not False),
    "free-text": lambda by, form: cmd.AllowFreeText(by, form.switch("on") is not False),
    "back": lambda by, _: cmd.ComeBack(by),
    "stand-in": lambda by, _: cmd.CallStandIn(by),
}


def _simple(parse: Parse) -> Callable[[str], Awaitable[Response]]:
    async def view(code: str) -> Response:
        async def work(room: Room, player: Player, form: Form) -> None:
            await site().service.tables.submit(room, parse(player.id, form))

        return await _post(code, work)

    return view


for _path, _parse in _SIMPLE.items():
    blueprint.add_url_rule(f"/{_path}", _path, _simple(_parse), methods=["POST"])


@blueprint.post("/chat")
async def chat(code: str) -> Response:
    async def work(room: Room, player: Player, form: Form) -> None:
        phrase = form.number("phrase", N_("That is not one of the quick phrases."))
        said = cmd.Say(player.id, phrase, text.clean_chat(form.raw("text")))
        site().limiter.count(rates.CHAT, player.id, site().service.clock.now())
        await site().service.tables.submit(room, said)

    return await _post(code, work, "chat")


@blueprint.post("/name")
async def rename(code: str) -> Response:
    async def work(room: Room, player: Player, form: Form) -> None:
        if player.account:
            raise InvalidError(N_("You play under your account's name."))
        await site().service.tables.submit(room, cmd.Rename(player.id, form.name()))
        await players.rename_guest(site().service.database, player.id, form.name())

    return await _post(code, work, "menu")


@blueprint.post("/settings")
async def settings(code: str) -> Response:
    async def work(room: Room, player: Player, form: Form) -> None:
        if form.word("preset"):
            # Here a preset is a button, and takes the place of whatever is ticked.
            form = form.without("rule")
        now, password_hash = site().service.clock.now(), None
        if password := form.table_password():
            # Hashing is dear, so it is not done for someone who is about to be refused.
            table = (await site().service.tables.find(room.table.code)).table
            require(table, table.person(player.id) or abort(403), Power.ARRANGE, now)
            site().limiter.count(rates.PASSWORDS_SET, player.id, now)
            password_hash = await site().hasher.hash(password)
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
        await site().service.tables.submit(room, change)

    return await _post(code, work, "settings")


@blueprint.post("/leave")
async def leave(code: str) -> Response:
    room, player = await find_own_room(code, cached=True)
    await site().service.tables.submit(room, cmd.Leave(player.id))
    return no_content({"HX-Redirect": "/"}) if from_htmx() else see_other("/")


async def _post(
    code: str, work: Callable[[Room, Player, Form], Awaitable[None]], origin_page: str = "table"
) -> Response:
    """With scripts off, a refusal is shown on `origin_page`, which keeps what was typed."""
    room, player = await find_own_room(code, cached=True)
    form, this = await posted(), site()
    try:
        this.limiter.count(rates.COMMANDS, player.id, this.service.clock.now())
        await work(room, player, form)
    except RefusedError as refusal:
        member = room.table.person(player.id)
        if from_htmx() or member is None:
            raise
        if origin_page != "settings":
            return await table_page(room, player, origin_page, refusal, form)
        if member.id == room.table.host:
            return settings_page(room.table, refusal, form)
        return await table_page(room, player, "table", refusal)
    if from_htmx():
        # The page expects its stream to reach this version, and stops trusting it otherwise.
        return no_content({"X-Version": str(room.table.version)})
    stays = origin_page == "chat" and form.switch("stay")
    return see_other(f"/t/{room.table.code}{'/chat' if stays else ''}")
