"""What the subcommands share: the settings, and running work on the database."""

from collections.abc import Awaitable
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from uno.settings import Settings


def settings() -> "Settings":
    from uno.settings import SettingsError, load_settings

    try:
        return load_settings()
    except SettingsError as error:
        raise click.ClickException(str(error)) from None


def administer(work: Awaitable[list[str]]) -> None:
    """Print the lines that `work` gives, or its one line of error."""
    from uno import admin

    try:
        click.echo("\n".join(admin.run(work)))
    except admin.AdminError as error:
        raise click.ClickException(str(error)) from None
