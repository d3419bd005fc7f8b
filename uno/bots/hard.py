"""The `hard` policy: weigh the features of every move with tuned weights, and take the best."""

import json
from collections.abc import Mapping
from importlib.resources import files
from random import Random

from uno.bots import normal
from uno.bots.features import Features, Move, Reading
from uno.bots.glut import way_out
from uno.bots.odds import Odds
from uno.bots.partner import partner_in_play
from uno.bots.team_features import TeamReading
from uno.engine.actions import Play, SpinRoulette, TurnAction
from uno.engine.decks import Deck
from uno.engine.legal import cards_left
from uno.engine.rules import Rules
from uno.engine.view import View

Weights = Mapping[str, float]


def _load(name: str) -> dict[str, Weights]:
    sets: dict[str, Weights] = json.loads((files("uno.bots") / name).read_text("utf-8"))
    return sets


WEIGHTS = _load("weights.json")
"""By `setting`. Written by scripts/tune_bots.py."""
TEAM_WEIGHTS = _load("team_weights.json")
"""By `team_setting`, for as long as the partner is in the round. Written by the same script."""


def setting(deck: Deck, players: int) -> str:
    """Two players get weights of their own, since for them every skip is an extra turn."""
    return f"{deck.name}/{'duel' if players == 2 else 'table'}"


def team_setting(rules: Rules) -> str:
    """An open hand gets weights of its own, since what is known counts for more than a guess."""
    return f"{rules.deck.name}/{'open_partners' if rules.open_partners else 'partners'}"


def choose(view: View, rng: Random) -> TurnAction:
    if (action := obvious(view, rng)) is not None:
        return action
    reading = read(view)
    weights = weights_for(reading)
    scores = {move: score(reading.describe(move), weights) for move in moves(view)}
    # The jitter only breaks ties, so that no colour or seat is favoured for coming first.
    return max(scores, key=lambda move: scores[move] + rng.random() / 1e6)


def read(view: View) -> Reading:
    """A bot whose partner is out has only rivals left, and plays as it does without partners."""
    partner = partner_in_play(view)
    return Reading(view) if partner is None else TeamReading(view, partner)


def weights_for(reading: Reading) -> Weights:
    rules = reading.view.rules
    if isinstance(reading, TeamReading):
        return TEAM_WEIGHTS[team_setting(rules)]
    return WEIGHTS[setting(rules.deck, len(reading.rivals) + 1)]


def moves(view: View) -> list[Move]:
    """The moves worth weighing."""
    return [*way_out(view)] or [action for action in view.legal if isinstance(action, Move)]


def obvious(view: View, rng: Random) -> TurnAction | None:
    """The answer to a decision that needs no weighing."""
    if view.seat != view.turn:
        # Jumping in offers one card, and leaves at most its colour or target to pick.
        return normal.choose(view, rng)
    if spins := [action for action in view.legal if isinstance(action, SpinRoulette)]:
        odds = Odds(view)
        return max(spins, key=lambda spin: odds.share(spin.color))
    options = moves(view)
    for move in options:
        if isinstance(move, Play) and cards_left(view.hand, move.face) == 0:
            return move
    return options[0] if len(options) == 1 else None


def score(features: Features, weights: Weights) -> float:
    return sum([weights.get(name, 0) * value for name, value in features.items()])
