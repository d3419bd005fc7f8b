"""What an operator can do. The page and the commands both come here, and every act is logged."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from sqlalchemy.ext.asyncio import AsyncConnection

from uno.engine.refusal import N_, InvalidError, NotFoundError, NotNowError, RefusedError
from uno.live.operating.bulletin import write_to_server_log
from uno.live.service import Service
from uno.storage import repairs
from uno.storage.codec import UnreadableError
from uno.storage.moderation import bans, words
from uno.storage.operating import log, open_reports, operators, people, renaming, site_notice
from uno.storage.operating.log import Deed, LoggedAct, player_subject
from uno.storage.operating.site_notice import PostedNotice
from uno.storage.people.players import Player, person_for
from uno.storage.tournaments import rows as stored_tournaments
from uno.table.commands import Expel, ForceName, ForceTitle
from uno.table.naming import names
from uno.table.naming.codes import read_code
from uno.table.naming.text import clean, clean_message, clean_name, clean_title
from uno.tournaments.commands import Become, Enter, Withdraw

NOTICE_LENGTH = 80
"""About what fits in a table's header on a phone."""
REASON_LENGTH = 200
LONGEST_BAN_HOURS = 10 * 365 * 24
LONGEST_NOTICE_MINUTES = 30 * 24 * 60
NO_SUCH_TABLE = N_("There is no open table with that code.")
NO_SUCH_PLAYER = N_("There is no such player.")
_LONGEST_TYPED = 4000

Logged = tuple[str, str]
"""The subject and the detail of an entry in the log."""


class Operator:
    """Each act raises a `RefusedError`, and logs nothing, if it cannot be done."""

    def __init__(self, service: Service, account: Player | None) -> None:
        """`account` is None for the command line."""
        self._service = service
        self._database = service.database
        self._account = account

    async def grant(self, account: Player) -> None:
        async def work(connection: AsyncConnection) -> Logged:
            if not await operators.grant(self._database, connection, account.id, self._now()):
                raise NotNowError("That account is an operator already.")
            return _subject(account), ""

        await self._act(Deed.GRANT_OPERATOR, work)

    async def revoke(self, account: Player) -> None:
        async def work(connection: AsyncConnection) -> Logged:
            if not await operators.revoke(connection, account.id):
                raise NotNowError("That account is not an operator.")
            return _subject(account), ""

        await self._act(Deed.REVOKE_OPERATOR, work)

    async def close_table(self, code_or_link: str) -> str:
        """Even one that cannot be read. Returns its code."""
        code, tables = read_code(code_or_link) or "", self._service.tables
        if (head := await repairs.close(self._database, code, tables.step)) is None:
            raise NotFoundError(NO_SUCH_TABLE)
        await self._note(Deed.CLOSE_TABLE, code, "")
        # Other processes hear of it by themselves.
        self._service.open_tables.forget()
        if room := tables.rooms.get(head.id):
            await tables.catch_up(room, head.version + 1)
        return code

    async def rename_table(self, code_or_link: str, typed: str) -> str:
        """An empty title removes the one that it has. Returns the table's code."""
        title, tables = clean_title(typed), self._service.tables
        room = await tables.find(read_code(code_or_link) or "")
        was = room.table.options.title
        table = await tables.submit(room, ForceTitle(title))
        await self._note(Deed.RENAME_TABLE, f"{was} ({table.code})" if was else table.code, title)
        return table.code

    async def rename(self, player_id: str, typed: str) -> str:
        """For an account, this changes the name that it signs in with. Returns the new name."""
        player = await self._player(player_id)
        name = clean_name(typed)
        names.require_usable(name)
        if player.account:
            names.require_username(name)

        async def work(connection: AsyncConnection) -> Logged:
            await renaming.rename(connection, player, name)
            return _subject(player), name

        await self._act(Deed.RENAME_ACCOUNT if player.account else Deed.RENAME_GUEST, work)
        await self._rename_in_tournaments(player._replace(name=name))
        await self._service.tables.tell_all(player.id, ForceName(player.id, name))
        return name

    async def ban(self, player_id: str, typed_reason: str, hours: int | None) -> None:
        """With no `hours` it has no end. It takes the place of any earlier ban."""
        player = await self._player(player_id)
        if self._account and self._account.id == player.id:
            raise InvalidError(N_("Choose someone other than yourself."))
        reason = _required_text(typed_reason, REASON_LENGTH, N_("Give a reason."))
        until = self._end(hours, LONGEST_BAN_HOURS, 60 * 60)

        async def work(connection: AsyncConnection) -> Logged:
            await bans.ban(self._database, connection, player.id, reason, self._now(), until)
            return _subject(player), f"{reason} ({hours} h)" if hours else reason

        await self._act(Deed.BAN, work)
        # Tournaments first, or one could seat them again at its next heat.
        await self._service.tournaments.tell_all(player.id, Withdraw(player.id))
        await self._service.tables.tell_all(player.id, Expel(player.id))
        await self._service.sessions.drop_revoked()

    async def unban(self, player_id: str) -> None:
        if ban := await people.ban_of(self._database, player_id):
            player_id, name = ban.player_id, ban.name
        else:
            player_id, name, *_ = await self._player(player_id)

        async def work(connection: AsyncConnection) -> Logged:
            if not await bans.unban(connection, player_id):
                raise NotNowError(N_("That player is not banned."))
            return player_subject(name, player_id), ""

        await self._act(Deed.UNBAN, work)
        await self._service.sessions.drop_revoked()

    async def close_report(self, typed_id: str) -> None:
        report_id = clean(typed_id[:_LONGEST_TYPED])

        async def work(connection: AsyncConnection) -> Logged:
            if (target := await open_reports.close(connection, report_id, self._now())) is None:
                raise NotFoundError(N_("That report is not open."))
            return player_subject(*target), report_id

        await self._act(Deed.CLOSE_REPORT, work)

    async def add_word(self, typed: str) -> str:
        """Returns the word as it is listed."""

        async def work(connection: AsyncConnection) -> Logged:
            return await words.add_word(self._database, connection, typed), ""

        return (await self._act(Deed.ADD_WORD, work)).subject

    async def remove_word(self, typed: str) -> None:
        word = clean(typed[:_LONGEST_TYPED])

        async def work(connection: AsyncConnection) -> Logged:
            if not await words.remove_word(self._database, connection, word):
                raise NotFoundError(N_("That word is not on the list."))
            return word, ""

        await self._act(Deed.REMOVE_WORD, work)

    async def post_notice(self, typed: str, minutes: int | None) -> None:
        """With no `minutes` it stays until it is cleared. It takes the place of any other."""
        text = _required_text(typed, NOTICE_LENGTH, N_("Type a message."))
        notice = PostedNotice(text, self._now(), self._end(minutes, LONGEST_NOTICE_MINUTES, 60))

        async def work(connection: AsyncConnection) -> Logged:
            await site_notice.post(self._database, connection, notice)
            return text, f"{minutes} min" if minutes else ""

        await self._act(Deed.POST_NOTICE, work)

    async def clear_notice(self) -> None:
        async def work(connection: AsyncConnection) -> Logged:
            if (notice := await site_notice.clear(connection)) is None:
                raise NotNowError(N_("There is no notice."))
            return notice.text, ""

        await self._act(Deed.CLEAR_NOTICE, work)

    async def _act(
        self, deed: Deed, work: Callable[[AsyncConnection], Awaitable[Logged]]
    ) -> LoggedAct:
        """Do the work and log it in one transaction."""
        name = self._account.name if self._account else log.COMMAND_LINE

        async def logged(connection: AsyncConnection) -> LoggedAct:
            entry = LoggedAct(self._now(), name, deed.value, *await work(connection))
            await log.add(connection, entry)
            return entry

        entry = await self._database.write(logged)
        if self._account:  # The servers log a command's act when they read of it.
            write_to_server_log(entry)
            await self._service.bulletin.refresh()
        return entry

    async def _note(self, deed: Deed, subject: str, detail: str) -> None:
        """Log a change to a table, which was saved in a transaction of its own."""

        async def nothing_more(_: AsyncConnection) -> Logged:
            return subject, detail

        await self._act(deed, nothing_more)

    async def _player(self, player_id: str) -> Player:
        if found := await people.by_id(self._database, player_id, self._now()):
            return found.player
        raise NotFoundError(NO_SUCH_PLAYER)

    async def _rename_in_tournaments(self, player: Player) -> None:
        tournaments, person = self._service.tournaments, person_for(player)
        if player.account:
            await tournaments.tell_all(player.id, Become(player.id, person))
            return
        # A guest's entry has a name of its own, which only entering again changes.
        entered = await stored_tournaments.of_player(self._database, player.id, unfinished=True)
        for tournament in await tournaments.read_all(entered):
            if tournament.is_in(player.id):
                with suppress(RefusedError, UnreadableError):
                    await tournaments.submit(tournament.id, Enter(person))

    def _end(self, length: int | None, longest: int, unit_seconds: int) -> float | None:
        if length is not None and not 0 < length <= longest:
            raise InvalidError(N_("The length must be from 1 to %(most)d."), most=longest)
        return None if length is None else self._now() + length * unit_seconds

    def _now(self) -> float:
        return self._service.clock.now()


def _subject(player: Player) -> str:
    return player_subject(player.name, player.id)


def _required_text(typed: str, most: int, if_empty: str) -> str:
    if text := clean_message(typed, most):
        return text
    raise InvalidError(if_empty)
