"""Remember in a cookie how the last game against bots, and the last new table, were set up."""

from collections.abc import Iterable
from typing import NamedTuple

from quart import Response, request

from uno.bots.policy import Level
from uno.engine.rules import MAX_SEATS, Mode
from uno.table.model import TURN_SECONDS, Pace, Role
from uno.table.options import Preset
from uno.web.http.forms import posted
from uno.web.http.responses import set_cookie

COOKIE = "setup"
USUAL_BOTS = 3
USUAL_TURN_SECONDS = 30
_YEAR = 365 * 24 * 60 * 60


class _Choice(NamedTuple):
    usual: object
    offered: Iterable[object]


_MODE, _PACE = _Choice(Mode.NORMAL, Mode), _Choice(Pace.NORMAL, Pace)
_FORMS = {
    "quick": {
        "mode": _MODE,
        "bots": _Choice(USUAL_BOTS, range(1, MAX_SEATS)),
        "level": _Choice(Level.NORMAL, (Level.EASY, Level.NORMAL, Level.HARD)),
        "pace": _PACE,
    },
    "create": {
        "mode": _MODE,
        "preset": _Choice(Preset.STANDARD, Preset),
        "turn_seconds": _Choice(USUAL_TURN_SECONDS, TURN_SECONDS),
        "pace": _PACE,
    },
}
_FORM_OF_VIEW = {"join.quick": "quick", "join.create": "create"}


def recall() -> dict[str, dict[str, str]]:
    """By form and field. The cookie holds only the unusual: `quick.bots=5&create.mode=flip`."""
    kept = dict(it.partition("=")[::2] for it in request.cookies.get(COOKIE, "").split("&"))
    return {
        form: {field: _or_usual(kept.get(f"{form}.{field}"), it) for field, it in choices.items()}
        for form, choices in _FORMS.items()
    }


async def remember(response: Response) -> Response:
    """Not in the views, which the second post of a double tap skips. A browser keeps its answer."""
    form = _FORM_OF_VIEW.get(request.endpoint or "")
    if form is None or response.status_code != 303:
        return response
    sent, before = await posted(), recall()
    if sent.word("role") == Role.SCREEN:  # Its one button chooses nothing.
        return response
    # The button under a game's rules posts only the game, and must not undo the other choices.
    chosen = {
        field: _or_usual(sent.word(field) or before[form][field], it)
        for field, it in _FORMS[form].items()
    }
    if chosen != before[form]:
        set_cookie(response, COOKIE, _written(before | {form: chosen}), _YEAR)
    return response


def _or_usual(value: str | None, choice: _Choice) -> str:
    return value if value and value in map(str, choice.offered) else str(choice.usual)


def _written(setups: dict[str, dict[str, str]]) -> str:
    return "&".join(
        f"{form}.{field}={value}"
        for form, chosen in setups.items()
        for field, value in chosen.items()
        if value != str(_FORMS[form][field].usual)
    )
