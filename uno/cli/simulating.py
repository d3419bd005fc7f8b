"""`uno simulate`: play rounds between bots, and report who won."""

import json
import secrets
import sys
from dataclasses import asdict
from enum import StrEnum
from random import Random
from typing import Generic, TypeVar

import click

from uno.bots.arena import Summary, play_rounds, summarise
from uno.bots.policy import POLICIES, Level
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


@click.command(context_settings={"show_default": True})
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
