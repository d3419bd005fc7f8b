"""Read posted fields into typed values, forgiving letter case and stray spaces."""

import re
from collections.abc import Container
from enum import StrEnum
from typing import TypeVar

from quart import request
from werkzeug.datastructures import MultiDict

from uno.bots.policy import Level
from uno.engine.actions import Action, CallUno, CatchUno, Challenge, Draw, Pass, Play, SpinRoulette
from uno.engine.cards import FACES, Color
from uno.engine.refusal import N_, InvalidError
from uno.engine.rules import HouseRule, Mode
from uno.table.model import Pace, Role
from uno.table.naming import text
from uno.table.options import TARGET_PROBLEM, Preset, is_built_in, preset_rules
from uno.web import context
from uno.web.http.mounting import within
from uno.web.security.identity import FORM_TOKEN
from uno.web.security.passwords import LONGEST_PASSWORD

E = TypeVar("E", bound=StrEnum)
T = TypeVar("T")

PACE_PROBLEM = N_("The pace can be relaxed, normal or fast.")
_LONGEST_NUMBER = 9
_LOCAL_PATH = re.compile(r"((/[\w-]+){1,4}/?|/)(\?[\w=&%/.+-]{1,200})?", re.ASCII)
_IN_THOUSANDS = re.compile(r"\d{1,3}([.,'\s]\d{3})+")
_OFF = {"", "0", "false", "off", "no"}


class Form:
    def __init__(self, fields: MultiDict[str, str]) -> None:
        self.fields = fields

    @classmethod
    def empty(cls) -> "Form":
        return cls(MultiDict())

    @property
    def is_ours(self) -> bool:
        """It was filled in on one of our pages, and not made up by a program."""
        return FORM_TOKEN in self.fields

    def keeping_only(self, field: str, values: Container[str]) -> "Form":
        """Any other value of this field is dropped."""
        sent = self.fields.items(multi=True)
        return Form(MultiDict([(name, it) for name, it in sent if name != field or it in values]))

    def only(self, *fields: str) -> "Form":
        return Form(MultiDict([it for it in self.fields.items() if it[0] in fields]))

    def local_path(self, field: str) -> str:
        """Where to go next, which is never another site."""
        path = within(context.root(), self.raw(field))
        return path if _LOCAL_PATH.fullmatch(path) else "/"

    def raw(self, field: str) -> str:
        return self.fields.get(field, "")

    def word(self, field: str) -> str:
        return self.raw(field).strip().lower()

    def number(self, field: str, problem: str) -> int | None:
        return _number(self.word(field), problem)

    def choice(self, field: str, kind: type[E], problem: str) -> E | None:
        return named(self.raw(field), kind, problem) if self.word(field) else None

    def switch(self, field: str) -> bool | None:
        """The last value wins, so a hidden "0" before a checkbox makes unticking it count."""
        values = self.fields.getlist(field)
        return values[-1].strip().lower() not in _OFF if values else None

    def name(self) -> str:
        return text.clean_name(self.raw("name"))

    def title(self) -> str | None:
        return text.clean_title(self.raw("title")) if "title" in self.fields else None

    def mode(self) -> Mode | None:
        return self.choice("mode", Mode, N_("Choose Normal, No Mercy or Flip."))

    def level(self) -> Level:
        problem = N_("Choose how well the bots play.")
        level = self.choice("level", Level, problem) or Level.NORMAL
        if level is Level.RANDOM:
            raise InvalidError(problem)
        return level

    def pace(self) -> Pace | None:
        return self.choice("pace", Pace, PACE_PROBLEM)

    def role(self) -> Role:
        problem = N_("Choose to play, to watch or to be a shared screen.")
        return self.choice("role", Role, problem) or Role.PLAY

    def on(self) -> bool:
        """A button that switches something on need not say so."""
        return self.switch("on") is not False

    def turn_seconds(self) -> int | None:
        return self.number(
            "turn_seconds", N_("The turn timer can be off, or 15, 30 or 60 seconds.")
        )

    def house_rules(self, mode: Mode) -> tuple[HouseRule, ...] | None:
        """Those ticked and a preset's, but for any that the mode has anyway. None for neither."""
        preset = self.choice("preset", Preset, N_("That is not one of the presets."))
        if preset is None and "rule" not in self.fields:
            return None
        problem = N_("That is not one of the house rules.")
        chosen = {named(it, HouseRule, problem) for it in self.fields.getlist("rule") if it.strip()}
        chosen.update(preset_rules(preset, mode) if preset else ())
        return tuple(rule for rule in HouseRule if rule in chosen and not is_built_in(rule, mode))

    def target_score(self) -> int | None:
        if "target_score" not in self.fields:
            return None
        typed = self.word("target_score")
        if _IN_THOUSANDS.fullmatch(typed):
            typed = "".join(filter(str.isdecimal, typed))
        return _number(typed, TARGET_PROBLEM) or 0

    def table_password(self) -> str:
        """It is passed around in chats, so spaces at its ends do not count."""
        password = self.raw("password").strip()
        if len(password) > LONGEST_PASSWORD:
            message = N_("A password can have at most %(most)d characters.")
            raise InvalidError(message, most=LONGEST_PASSWORD)
        return password

    def target(self) -> int | None:
        return self.number("target", N_("That player is not at this table."))

    def required_target(self) -> int:
        return required(self.target(), N_("Choose a player."))

    def prompt(self) -> int | None:
        return self.number("prompt", N_("That move was incomplete. Reload the page and try again."))

    def action(self) -> Action:
        color = self.choice("color", Color, N_("That colour is not in this game."))
        match self.word("action"):
            case "play":
                card = required(self.word("card") or None, N_("That card cannot be played now."))
                face = required(FACES.get(card), N_("You do not hold that card."))
                return Play(face, color, self.target())
            case "draw":
                return Draw()
            case "pass":
                return Pass()
            case "challenge":
                return Challenge()
            case "roulette":
                return SpinRoulette(required(color, N_("Name a colour for the roulette first.")))
            case "call_uno":
                return CallUno()
            case "catch_uno":
                return CatchUno(self.required_target())
        raise InvalidError(N_("That is not a move in this game."))


def typed_so_far(refused: Form | None) -> MultiDict[str, str]:
    """A refused form's fields, or else a name that the home page passed on with a code."""
    return (refused or Form(request.args).only("name")).fields


async def posted() -> Form:
    return Form(await request.form)


def named(typed: str, kind: type[E], problem: str) -> E:
    try:
        return kind("_".join(typed.lower().replace("-", " ").split()))
    except ValueError:
        raise InvalidError(problem) from None


def required(value: T | None, problem: str) -> T:
    if value is None:
        raise InvalidError(problem)
    return value


def _number(typed: str, problem: str) -> int | None:
    if typed and not (typed.isdecimal() and len(typed) <= _LONGEST_NUMBER):
        raise InvalidError(problem)
    return int(typed) if typed else None
