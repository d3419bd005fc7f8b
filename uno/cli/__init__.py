"""The `uno` command. Each subcommand imports what it needs, so that all of them start quickly."""

from pathlib import Path

import click

from uno.cli import operating
from uno.cli.running import administer, settings
from uno.cli.simulating import simulate


@click.group(invoke_without_command=True, commands=[simulate, *operating.group.commands.values()])
@click.version_option(package_name="uno")
@click.pass_context
def main(context: click.Context) -> None:
    """UNO in the browser. With no command, serve the game."""
    if context.invoked_subcommand is None:
        context.invoke(serve)


@main.command()
def serve() -> None:
    """Migrate the database, then serve the game."""
    from uno.server.run import run
    from uno.server.startup import StartupError

    try:
        run(settings())
    except StartupError as error:
        raise click.ClickException(str(error)) from None


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database to FILE. The server may be running."""
    from uno.storage.backup import BackupError, back_up

    try:
        back_up(settings().database_url, file)
    except BackupError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Saved a copy in {file}.")


@main.command()
@click.argument("file", type=click.Path(readable=False, path_type=Path))
def verify(file: Path) -> None:
    """Check every card in FILE, a record downloaded from a replay, against its sealed shuffle.

    Exits with 0 if it checks out, and otherwise with 1 and the reason.
    """
    from uno.review.seal.verify import NotVerifiedError, verify

    try:
        click.echo(verify(file))
    except NotVerifiedError as error:
        raise click.ClickException(str(error)) from None


_dry_run = click.option(
    "--dry-run", is_flag=True, help="Say what would happen, and change nothing."
)


@main.command("import-accounts")
@click.argument("source")
@_dry_run
def import_accounts(source: str, dry_run: bool) -> None:
    """Import the older Flask app's accounts from SOURCE, a SQLite file or a database URL."""
    from uno.cli import importing

    administer(importing.import_accounts(settings().database_url, source, dry_run=dry_run))


@main.command("import-scores")
@click.option("--scores", type=click.Path(path_type=Path), required=True, help="scores.enc.txt")
@click.option(
    "--key", type=click.Path(path_type=Path), required=True, help="The file with its key."
)
@click.option(
    "--credit-new-accounts", is_flag=True, help="Also credit namesakes who signed up on this site."
)
@_dry_run
def import_scores(scores: Path, key: Path, dry_run: bool, credit_new_accounts: bool) -> None:
    """Raise wins and points to those in the older app's encrypted scores file."""
    from uno.cli import importing

    administer(
        importing.import_scores(
            settings().database_url,
            scores,
            key,
            dry_run=dry_run,
            credit_new_accounts=credit_new_accounts,
        )
    )


@main.command("reopen-tables")
@click.argument("codes", nargs=-1)
@_dry_run
def reopen_tables(codes: tuple[str, ...], dry_run: bool) -> None:
    """Bring back tables that the first release closed as damaged: all, or those with CODES."""
    from uno.cli import reopening

    administer(reopening.reopen_tables(settings().database_url, codes, dry_run=dry_run))
