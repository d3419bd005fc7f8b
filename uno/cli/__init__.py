"""The `uno` command. Each subcommand imports what it needs, so that all of them start quickly."""

import json
import secrets
import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import Generic, TypeVar

import click

from uno.bots.arena import Summary, play_rounds, summarise
from uno.bots.policy import POLICIES, Level
from uno.cli import operating
from uno.cli.running import administer, settings
from uno.engine.refusal import RefusedError
from uno.engine.rules import MAX_SEATS, MIN_SEATS, HouseRule, Mode, rules_for
from uno.engine.teams import require_pairs

E = TypeVar("E", bound=StrEnum)


class Named(click.Choice[str], Generic[E]):
    """One of an enum's values, whatever its letter case, spaces or hyphens."""

    def __init__(self, kind: type[E]) -> None:
        super().__init__([member.value for member in kind])
        self._kind = kind

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> E:
        plain = "_".join(value.lower().replace("-", " ").split())
        return self._kind(super().convert(plain, param, ctx))


@click.group(invoke_without_command=True, commands=dict(operating.group.commands))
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


@main.command(context_settings={"show_default": True})
@click.option("--mode", type=Named(Mode), default="normal")
@click.option("--players", type=click.IntRange(MIN_SEATS, MAX_SEATS), help="[default: 4]")
@click.option("--rounds", type=click.IntRange(1, 10_000_000), default=1000)
@click.option("--seed", type=int, help="The same seed gives the same rounds.")
@click.option("--bots", metavar="A,B,…", help=f"Every seat's policy: {', '.join(Level)}.")
@click.option("--rule", "house_rules", type=Named(HouseRule), multiple=True, help="A house rule.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")
def simulate(
    mode: Mode,
    players: int | None,
    rounds: int,
    seed: int | None,
    bots: str | None,
    house_rules: tuple[HouseRule, ...],
    as_json: bool,
) -> None:
    """Play rounds between bots, with no server."""
    levels = _levels(bots, players)
    try:
        rules = rules_for(mode, house_rules)
        require_pairs(rules, len(levels))
    except RefusedError as error:
        raise click.BadParameter(str(error), param_hint="--rule") from None
    rng = Random(secrets.randbits(64) if seed is None else seed)
    results = play_rounds(rules, [POLICIES[level] for level in levels], rounds, rng)
    with click.progressbar(results, rounds, "Playing", hidden=as_json, file=sys.stderr) as bar:
        summary = summarise(iter(bar), len(levels))
    click.echo(json.dumps(asdict(summary)) if as_json else _report(summary, levels))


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
    from uno import admin

    administer(admin.import_accounts(settings().database_url, source, dry_run=dry_run))


@main.command("import-scores")
@click.option("--scores", type=click.Path(path_type=Path), required=True, help="scores.enc.txt")
@click.option(
    "--key", type=click.Path(path_type=Path), required=True, help="The file with its key."
)
@click.option(
    "--credit-new-accounts", is_flag=True, help="Also credit namesakes who signed up on this site."
)
@_dry_run
def import_scores(
    scores: Path, key: Path, dry_run: bool, credit_new_accounts: bool = False
) -> None:
    """Raise wins and points to those in the older app's encrypted scores file."""
    from uno import admin

    administer(
        admin.import_scores(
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
    from uno import admin

    administer(admin.reopen_tables(settings().database_url, codes, dry_run=dry_run))


@main.command("reset-password")
@click.argument("name")
def reset_password(name: str) -> None:
    """Give the account NAME a new random password, and print it."""
    from uno import admin

    administer(admin.reset_password(settings().database_url, name))


def _levels(bots: str | None, players: int | None) -> list[Level]:
    if bots is None:
        return [Level.RANDOM] * (players or 4)
    try:
        levels = [Level(name) for name in bots.lower().replace(",", " ").split()]
    except ValueError:
        raise click.BadParameter(f"choose from {', '.join(Level)}", param_hint="--bots") from None
    if len(levels) != (players or len(levels)) or not MIN_SEATS <= len(levels) <= MAX_SEATS:
        seats = players or f"{MIN_SEATS} to {MAX_SEATS}"
        raise click.BadParameter(f"name one policy for each of {seats} seats", param_hint="--bots")
    return levels


def _report(summary: Summary, levels: list[Level]) -> str:
    lines = [
        f"Rounds          {summary.rounds:>9,}",
        f"Mean turns      {summary.mean_turns:>9.1f}",
        f"Mean points     {summary.mean_points:>9.1f}",
        f"Mean knockouts  {summary.mean_knockouts:>9.2f}",
        "",
        "Seat  Policy       Wins   Share  95% interval",
    ]
    for seat, (level, wins) in enumerate(zip(levels, summary.wins, strict=True), start=1):
        share = wins / summary.rounds
        margin = 1.96 * (share * (1 - share) / summary.rounds) ** 0.5
        lines.append(f"{seat:>4}  {level:<8} {wins:>8,}  {share:>6.1%}  ± {margin:.1%}")
    return "\n".join(lines)
