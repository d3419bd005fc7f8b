"""An operator's subcommands. Most match the page /admin, and all work while servers are running."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

import click

from uno.cli.running import administer, settings

if TYPE_CHECKING:
    from uno.cli.console import Console

group = click.Group()
_page = click.option("--page", type=click.IntRange(1), default=1, help="Which page of the list.")


def _run(work: Callable[["Console"], Awaitable[list[str]]]) -> None:
    from uno.cli.console import with_console

    try:
        " ".join(map(str, click.get_current_context().params.values())).encode()
    except UnicodeEncodeError:
        raise click.UsageError("An argument is not UTF-8. Check the terminal's encoding.") from None
    administer(with_console(settings(), work))


@group.command("grant-operator")
@click.argument("name")
def grant_operator(name: str) -> None:
    """Let the account NAME use the operator's page, /admin."""
    _run(lambda console: console.grant(name))


@group.command("revoke-operator")
@click.argument("name")
def revoke_operator(name: str) -> None:
    """Take the operator's page away from the account NAME."""
    _run(lambda console: console.revoke(name))


@group.command("reset-password")
@click.argument("name")
def reset_password(name: str) -> None:
    """Give the account NAME a new random password, and print it."""
    _run(lambda console: console.reset_password(name))


@group.command("close-table")
@click.argument("code")
def close_table(code: str) -> None:
    """Close a table at once, given its code or its link."""
    _run(lambda console: console.close_table(code))


@group.command("rename-table")
@click.argument("code")
@click.argument("title")
def rename_table(code: str, title: str) -> None:
    """Give a table a new TITLE, or none with ""."""
    _run(lambda console: console.rename_table(code, title))


@group.command("rename-player")
@click.argument("player")
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask before changing an account's sign-in name.")
def rename_player(player: str, name: str, yes: bool) -> None:
    """Give PLAYER, a name or an id, a new NAME.

    An account must then sign in with the new name.
    """
    _run(lambda console: console.rename(player, name, ask=not yes))


@group.command()
@click.argument("player")
@click.option("--reason", required=True, help="The player is shown it.")
@click.option("--hours", type=int, help="How long it lasts. Without this it has no end.")
def ban(player: str, reason: str, hours: int | None) -> None:
    """Ban PLAYER, a name or an id, and take them from their tables and tournaments."""
    _run(lambda console: console.ban(player, reason, hours))


@group.command()
@click.argument("player")
def unban(player: str) -> None:
    """Lift the ban on PLAYER, a name or an id."""
    _run(lambda console: console.unban(player))


@group.command("close-report")
@click.argument("report")
def close_report(report: str) -> None:
    """Mark a report as dealt with, given its id."""
    _run(lambda console: console.close_report(report))


@group.command("add-word")
@click.argument("word")
def add_word(word: str) -> None:
    """Keep WORD out of public names and titles."""
    _run(lambda console: console.add_word(word))


@group.command("remove-word")
@click.argument("word")
def remove_word(word: str) -> None:
    """Take WORD off the list of blocked words."""
    _run(lambda console: console.remove_word(word))


@group.command("post-notice")
@click.argument("text")
@click.option("--minutes", type=int, help="How long it shows. Without this, until it is cleared.")
def post_notice(text: str, minutes: int | None) -> None:
    """Show TEXT on every page, and at every open table."""
    _run(lambda console: console.post_notice(text, minutes))


@group.command("clear-notice")
def clear_notice() -> None:
    """Take the notice down."""
    _run(lambda console: console.clear_notice())


@group.command("list-tables")
@_page
def list_tables(page: int) -> None:
    """List the open tables, and who is at each."""
    _run(lambda console: console.lists.tables(page))


@group.command("list-players")
@click.argument("name", default="")
@_page
def list_players(name: str, page: int) -> None:
    """List the players with NAME in their name or, without it, those who are here now."""
    _run(lambda console: console.lists.players(name, page))


@group.command("list-reports")
@_page
def list_reports(page: int) -> None:
    """List the open reports, the latest first."""
    _run(lambda console: console.lists.reports(page))


@group.command("list-bans")
@_page
def list_bans(page: int) -> None:
    """List the bans that are in force."""
    _run(lambda console: console.lists.bans(page))


@group.command("list-words")
def list_words() -> None:
    """List the blocked words."""
    _run(lambda console: console.lists.words())


@group.command("list-operators")
def list_operators() -> None:
    """List the accounts that are operators."""
    _run(lambda console: console.lists.operators())


@group.command("list-log")
@_page
def list_log(page: int) -> None:
    """List what operators have done, the latest first."""
    _run(lambda console: console.lists.log(page))
