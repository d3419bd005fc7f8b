"""What strangers may be shown, and who may come before them. Private tables are left alone."""

from contextlib import suppress

from uno.engine.refusal import N_, InvalidError, RefusedError
from uno.storage import tables as stored
from uno.storage.codec import UnreadableError
from uno.storage.people.players import Player
from uno.table.avatars import ANIMALS
from uno.table.commands import Configure, ForceName
from uno.table.model import Table
from uno.table.naming.names import friendly_name
from uno.table.naming.public import Fault, fault_in
from uno.web import context
from uno.web.render.jinja import renderer
from uno.web.security import signatures
from uno.web.security.identity import current_player
from uno.web.text.names import isolated

_IN_A_TITLE = {
    Fault.LINK: N_("A public table's title cannot hold a link or a web address."),
    Fault.WORD: N_("That title has a word that is not allowed at a public table."),
}
_IN_A_NAME = {
    Fault.LINK: N_("A name that strangers see cannot hold a link or a web address."),
    Fault.WORD: N_("That name has a word that is not allowed where strangers see it."),
}
_IN_AN_ACCOUNTS_NAME = N_(
    "Your account's name has a link or a word that is not allowed at a public table. "
    "Play at a private one, or ask whoever runs this site to rename you."
)
_IN_A_MEMBERS_NAME = N_(
    "The name “%(name)s” has a link or a word that is not allowed at a public table. "
    "It must change first."
)
_IN_AN_EARLIER_NAME = N_(
    "The name “%(name)s” is still in this table's chat or scores, and is not allowed at a "
    "public table. Open a new one."
)


async def require_fit_title(title: str) -> None:
    if fault := await _fault_in(title):
        raise InvalidError(_IN_A_TITLE[fault])


async def require_fit_name(name: str) -> None:
    if fault := await _fault_in(name):
        raise InvalidError(_IN_A_NAME[fault])


async def require_fit_player(player: Player | None, typed_name: str) -> None:
    """Check the name that they would sit down under, before it is stored."""
    if not (player and player.account):
        await require_fit_name(typed_name or (player.name if player else ""))
    elif await _fault_in(player.name):
        raise InvalidError(_IN_AN_ACCOUNTS_NAME)


async def require_fit_to_sign_up(username: str) -> None:
    await signatures.require_welcome_in_public(await current_player())
    await require_fit_name(username)


async def require_fit_settings(table: Table, change: Configure, host: Player) -> None:
    """If the table will be public after this change, check all that it would then show."""
    old = table.options
    private = old.private if change.private is None else change.private
    password = old.password_hash if change.password_hash is None else change.password_hash
    if private or password or table.parent:
        return
    await require_fit_title(old.title if change.title is None else change.title)
    if not old.private:
        return
    await signatures.require_welcome_in_public(host)
    earlier = [it.name for it in table.chat if not it.text] + [it.name for it in table.lineup]
    earlier += [it.name for it in table.result.placings] if table.result else []
    present = [it.name for it in table.people]
    for names, problem in ((present, _IN_A_MEMBERS_NAME), (earlier, _IN_AN_EARLIER_NAME)):
        for name in names:
            if await _fault_in(name):
                raise InvalidError(problem, name=isolated(name))


async def hide_unfit_name(account: Player) -> None:
    """After a sign-in, which must not fail over a name, and brings it to the guest's seats."""
    if not await _fault_in(account.name):
        return
    service = context.service()
    name = friendly_name(service.rng, service.rng.choice(ANIMALS), renderer().labels.gettext)
    for table_id in await stored.tables_of(service.database, account.id):
        with suppress(RefusedError, UnreadableError):
            room = await service.tables.by_id(table_id)
            if not room.table.options.private:
                await service.tables.submit(room, ForceName(account.id, name))


async def _fault_in(text: str) -> Fault | None:
    if not text:
        return None
    return fault_in(text, await context.service().blocked_words.current())
