"""Founding a club, and everything that its founder can do."""

from collections.abc import Awaitable, Callable

from quart import Blueprint, Response, request

from uno.clubs.addresses import chosen_address
from uno.clubs.model import MOST_FOUNDED, MOST_MEMBERS, Belonging, Club, Clubmate
from uno.engine.refusal import N_, InvalidError, NotAllowedError, NotNowError, RefusedError
from uno.engine.rules import Mode
from uno.storage.clubs import founding, members, rows
from uno.storage.moderation.shutouts import CLUB_SECONDS
from uno.storage.people.players import Player, new_id, person_for
from uno.table.commands import Adopt, Close, Expel
from uno.table.model import Options
from uno.table.options import checked
from uno.web import context
from uno.web.http.forms import Form, posted
from uno.web.http.parent_lookup import find_club
from uno.web.http.responses import page, see_other
from uno.web.http.setups import table_options
from uno.web.security import rate_limits, signatures
from uno.web.security.admission import clubmate, runs
from uno.web.security.identity import current_player, offer_cookie
from uno.web.security.passwords import hasher

blueprint = Blueprint("founding", __name__)

_OWN_SHOWN = 50


@blueprint.get("/clubs")
async def offer() -> Response:
    return await _new_page(Form.empty())


@blueprint.post("/clubs")
async def found() -> Response:
    form, player = await posted(), await current_player()
    try:
        if not (player and player.account):
            raise NotAllowedError(N_("Founding a club takes an account. Its members need none."))
        options = _options(form, Options(Mode.NORMAL))
        address = chosen_address(form.word("address") or options.title)
        rate_limits.count(rate_limits.TABLES, player.id)
        club = Club(new_id(), address, player.id, await _new_password(form, player), options)
        await founding.found(context.service().database, club, person_for(player), context.now())
    except RefusedError as refusal:
        return await _new_page(form, refusal)
    return see_other(club.path)


@blueprint.get("/c/<address>/settings")
async def settings(address: str) -> Response:
    return await _settings_page(*await _own(address), Form.empty())


@blueprint.post("/c/<address>/settings")
async def save_settings(address: str) -> Response:
    async def work(club: Club, player: Player, form: Form) -> str:
        options, removing = _options(form, club.options), form.switch("remove_password")
        if removing and form.table_password():
            raise InvalidError(N_("Either type a new password or remove it, not both."))
        password_hash = (
            None if removing else await _new_password(form, player) or club.password_hash
        )
        await rows.configure(context.service().database, club, options, password_hash)
        if options != club.options:
            await context.service().club_tables.tell(club, Adopt(options))
        return f"{club.path}?saved"

    return await _post(address, work)


@blueprint.get("/c/<address>/<any(season, remove, merge, founder, delete):deed>")
async def confirm(address: str, deed: str) -> Response:
    (club, player), asked = await _own(address), Form(request.args)
    target = into = None
    try:
        if deed == "merge":
            target, into = await _two_names(club, asked)
        elif deed in ("remove", "founder"):
            target = await _other_member(club, player, asked)
    except RefusedError as refusal:
        return await _settings_page(club, player, Form.empty(), refusal)
    return page("clubs/confirm", club=club, player=player, deed=deed, target=target, into=into)


@blueprint.post("/c/<address>/season")
async def begin_season(address: str) -> Response:
    async def work(club: Club, _player: Player, _form: Form) -> str:
        await rows.begin_season(context.service().database, club.id, context.now())
        return club.path

    return await _post(address, work)


@blueprint.post("/c/<address>/remove")
async def remove(address: str) -> Response:
    async def work(club: Club, player: Player, form: Form) -> str:
        service, member = context.service(), await _other_member(club, player, form)
        await members.set_belonging(service.database, club.id, member, Belonging.REMOVED)
        theirs = await members.players_of(service.database, member)
        await signatures.shut_out(club.id, theirs, CLUB_SECONDS)
        for gone in theirs:
            await service.club_tables.tell(club, Expel(gone))
            await service.tournaments.withdraw_from_club(club.id, gone)
        return f"{club.path}/settings"

    return await _post(address, work)


@blueprint.post("/c/<address>/readmit")
async def readmit(address: str) -> Response:
    async def work(club: Club, _player: Player, form: Form) -> str:
        member = await _member(club, form.word("target"))
        if member.belonging is Belonging.REMOVED:
            database = context.service().database
            await members.readmit(database, club.id, member)
            await signatures.let_back(club.id, await members.players_of(database, member))
        return f"{club.path}/settings"

    return await _post(address, work)


@blueprint.post("/c/<address>/merge")
async def join_names(address: str) -> Response:
    async def work(club: Club, _player: Player, form: Form) -> str:
        extra, kept = await _two_names(club, form)
        await members.join_names(context.service().database, club.id, extra, kept, context.now())
        return f"{club.path}/settings"

    return await _post(address, work)


@blueprint.post("/c/<address>/founder")
async def hand_on(address: str) -> Response:
    async def work(club: Club, player: Player, form: Form) -> str:
        heir = await _other_member(club, player, form)
        await founding.hand_on(context.service().database, club.id, heir)
        return club.path

    return await _post(address, work)


@blueprint.post("/c/<address>/delete")
async def disband(address: str) -> Response:
    async def work(club: Club, _player: Player, _form: Form) -> str:
        await context.service().club_tables.tell(club, Close())
        await context.service().tournaments.end_for_club(club.id)
        await context.service().database.execute(*rows.disbanding(club.id))
        return "/clubs?deleted"

    return await _post(address, work)


async def _post(address: str, work: Callable[[Club, Player, Form], Awaitable[str]]) -> Response:
    """`work` gives the path to go on to. A refusal is shown on the settings page."""
    (club, player), form = await _own(address), await posted()
    try:
        rate_limits.count(rate_limits.ORGANISING, player.id)
        return see_other(await work(club, player, form))
    except RefusedError as refusal:
        return await _settings_page(club, player, form, refusal)


async def _own(address: str) -> tuple[Club, Player]:
    club, player = await find_club(address), await current_player()
    if player is None or not runs(club, player):
        raise NotAllowedError(N_("Only the founder can do that."))
    return club, player


def _options(form: Form, usual: Options) -> Options:
    options = checked(table_options(form, usual), chosen_code=False)
    if not options.title:
        raise InvalidError(N_("Give the club a title."))
    return options


async def _new_password(form: Form, player: Player) -> str | None:
    if password := form.table_password():
        rate_limits.count(rate_limits.PASSWORDS_SET, player.id)
        return await hasher().hash(password)
    return None


async def _member(club: Club, member_id: str) -> Clubmate:
    for member in await members.everyone(context.service().database, club.id):
        if member.id == member_id:
            return member
    raise NotNowError(members.NO_SUCH_MEMBER)


async def _other_member(club: Club, founder: Player, form: Form) -> Clubmate:
    member = await _member(club, form.word("target"))
    if member == await clubmate(club, founder):
        raise InvalidError(N_("Choose someone other than yourself."))
    return member


async def _two_names(club: Club, form: Form) -> tuple[Clubmate, Clubmate]:
    """The one that goes, and the one that is kept."""
    if len({form.word("target"), form.word("into")} - {""}) < 2:
        raise InvalidError(N_("Choose two different names."))
    extra, kept = await _member(club, form.word("target")), await _member(club, form.word("into"))
    if Belonging.REMOVED in (extra.belonging, kept.belonging):
        raise NotNowError(members.NO_SUCH_MEMBER)
    return extra, kept


async def _new_page(form: Form, refusal: RefusedError | None = None) -> Response:
    player, database = await current_player(), context.service().database
    offer_cookie()
    return page(
        "clubs/new",
        refusal,
        path="/clubs",
        player=player,
        own=await rows.of_player(database, player.id, _OWN_SHOWN) if player else [],
        deleted="deleted" in request.args,
        options=Options(Mode.NORMAL),
        limits={"members": MOST_MEMBERS, "clubs": MOST_FOUNDED},
        typed=form.fields,
    )


async def _settings_page(
    club: Club, player: Player, form: Form, refusal: RefusedError | None = None
) -> Response:
    return page(
        "clubs/settings",
        refusal,
        path=f"{club.path}/settings",
        club=club,
        player=player,
        me=await clubmate(club, player),
        everyone=await members.everyone(context.service().database, club.id),
        typed=form.fields,
    )
