"""An operator at a terminal: from the names that they type to an act, and a line to print."""

import secrets
from collections.abc import Awaitable, Callable
from random import SystemRandom

import click

from uno.cli.database import opened
from uno.cli.lists import Lists, describe
from uno.engine.refusal import RefusedError
from uno.live.clock import Clock
from uno.live.operating.operator import Operator
from uno.live.service import Service
from uno.settings import Settings
from uno.storage.codec import UnreadableError
from uno.storage.migrate import migrate
from uno.storage.operating import people
from uno.storage.people import accounts
from uno.storage.people.players import Player
from uno.web.security.passwords import Hasher

_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz3479"


class Console:
    """What players typed is printed with `!r`, so that it cannot send codes to the terminal."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._operator = Operator(service, None)
        self.lists = Lists(service.database, service.clock.now())

    async def grant(self, name: str) -> list[str]:
        account = await self._account(name)
        await self._operator.grant(account.player)
        return [f"{account.username!r} is an operator now, and can open /admin."]

    async def revoke(self, name: str) -> list[str]:
        account = await self._account(name)
        await self._operator.revoke(account.player)
        return [f"{account.username!r} is no longer an operator."]

    async def reset_password(self, name: str) -> list[str]:
        account = await self._account(name)
        password = "-".join(
            "".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(4)) for _ in range(4)
        )
        hashed, now = await Hasher().hash(password), self._service.clock.now()
        await accounts.set_password(self._service.database, account, hashed, now)
        return [
            f"The new password for {account.username!r} is: {password}",
            "They have been signed out everywhere, and can change it on their Account page.",
            "Their recovery code no longer works, and that page offers a new one.",
        ]

    async def close_table(self, code: str) -> list[str]:
        return [f"Closed table {await self._operator.close_table(code)}."]

    async def rename_table(self, code: str, title: str) -> list[str]:
        return [f"Renamed table {await self._operator.rename_table(code, title)}."]

    async def rename(self, typed: str, name: str, *, ask: bool) -> list[str]:
        player = await self._player(typed)
        if player.account and ask:
            warning = f"{player.name!r} is an account, and will have to sign in as {name!r}."
            click.confirm(f"{warning} Rename it?", abort=True)
        return [f"Renamed {player.name!r} to {await self._operator.rename(player.id, name)!r}."]

    async def ban(self, typed: str, reason: str, hours: int | None) -> list[str]:
        player = await self._player(typed)
        await self._operator.ban(player.id, reason, hours)
        return [f"Banned {player.name!r} (id {player.id})."]

    async def unban(self, typed: str) -> list[str]:
        ban = await people.ban_of(self._service.database, typed)
        player_id, name, *_ = ban or await self._player(typed)
        await self._operator.unban(player_id)
        return [f"Lifted the ban on {name!r}."]

    async def close_report(self, report_id: str) -> list[str]:
        await self._operator.close_report(report_id)
        return ["Closed the report."]

    async def add_word(self, word: str) -> list[str]:
        return [f"Blocked {await self._operator.add_word(word)!r}."]

    async def remove_word(self, word: str) -> list[str]:
        await self._operator.remove_word(word)
        return [f"Removed {word!r}."]

    async def post_notice(self, text: str, minutes: int | None) -> list[str]:
        await self._operator.post_notice(text, minutes)
        return ["Posted the notice."]

    async def clear_notice(self) -> list[str]:
        await self._operator.clear_notice()
        return ["Cleared the notice."]

    async def _account(self, id_or_name: str) -> accounts.Account:
        database = self._service.database
        by_id = await accounts.by_id(database, id_or_name) if id_or_name.isalnum() else None
        found = [by_id] if by_id else await accounts.named(database, id_or_name)
        closest = [it for it in found if it.username == id_or_name] or found
        if not closest:
            raise click.ClickException(f"there is no account named {id_or_name!r}")
        if len(closest) > 1:
            choices = ", ".join(f"{it.username!r} (id {it.player.id})" for it in closest)
            raise click.ClickException(f"that could be {choices}: give the exact name, or the id")
        return closest[0]

    async def _player(self, id_or_name: str) -> Player:
        """Never a guess: anyone can take another's name as a guest, or even their id."""
        database, now = self._service.database, self._service.clock.now()
        by_id = await people.by_id(database, id_or_name, now)
        found = [by_id] if by_id else await people.named(database, id_or_name, now)
        if not found:
            raise click.ClickException(f"there is no player named {id_or_name!r}")
        if len(found) > 1:
            choices = "".join(f"\n  {describe(it)}" for it in found)
            raise click.ClickException(f"several players have that name, so give an id:{choices}")
        return found[0].player


async def with_console(
    settings: Settings, work: Callable[[Console], Awaitable[list[str]]]
) -> list[str]:
    async with opened(settings.database_url) as database:
        await migrate(database)
        delay = settings.bot_delay_seconds
        service = Service(database, Clock(), SystemRandom(), delay, serving=False)
        try:
            return await work(Console(service))
        except RefusedError as refusal:
            raise click.ClickException(str(refusal)) from None
        except UnreadableError:
            message = "This build cannot read that table. It can only close it."
            raise click.ClickException(message) from None
        finally:
            await service.tasks.finished()
