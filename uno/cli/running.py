"""What the subcommands share: the settings, and running work on the database."""

from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from uno.settings import Settings


def settings() -> "Settings":
    from uno.settings import SettingsError, load_settings

    try:
        return load_settings()
    except SettingsError as error:
        raise click.ClickException(str(error)) from None


def administer(work: Coroutine[Any, Any, list[str]]) -> None:
    """Print the lines that `work` gives."""
    from uno.cli.database import run

    click.echo("\n".join(run(work)))
