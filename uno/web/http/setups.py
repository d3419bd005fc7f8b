"""Read how a table or a tournament is to be played. A field that is left out stays as it is."""

from dataclasses import replace
from typing import TypeVar

from uno.engine.rules import OFFERED_IN, HouseRule, Mode
from uno.table.model import Options
from uno.tournaments import terms
from uno.tournaments.model import Terms
from uno.web.http.forms import Form

T = TypeVar("T")


def table_options(form: Form, usual: Options) -> Options:
    mode = form.mode() or usual.mode
    return replace(
        usual,
        mode=mode,
        house_rules=_house_rules(form, mode, usual.house_rules),
        target_score=_given(form.target_score(), usual.target_score),
        title=_given(form.title(), usual.title),
        turn_seconds=_given(form.turn_seconds(), usual.turn_seconds),
        pace=form.pace() or usual.pace,
    )


def tournament_terms(form: Form, usual: Terms) -> Terms:
    mode = form.mode() or usual.mode
    chosen = Terms(
        title=_given(form.title(), usual.title),
        mode=mode,
        house_rules=_house_rules(form, mode, usual.house_rules),
        heats=_given(form.number("heats", terms.HEATS_PROBLEM), usual.heats),
        minutes=_given(form.number("minutes", terms.MINUTES_PROBLEM), usual.minutes),
        turn_seconds=_given(form.turn_seconds(), usual.turn_seconds),
    )
    return terms.checked(chosen)


def _house_rules(form: Form, mode: Mode, usual: tuple[HouseRule, ...]) -> tuple[HouseRule, ...]:
    return _given(form.house_rules(mode), tuple(it for it in usual if mode in OFFERED_IN[it]))


def _given(value: T | None, otherwise: T) -> T:
    return otherwise if value is None else value
