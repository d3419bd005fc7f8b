"""Let tables share the rendering of the regions that they send most often.

Those differ between tables only by a name, a code or a number that is printed as it is. So each
is cut into a shape, with blanks for those, and the values for the blanks. Jinja renders a shape
once. Its template may ask whether a blank is empty, and nothing else about it.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from markupsafe import escape

from uno.engine.history import Note
from uno.table.view import Profile
from uno.web import regions as r
from uno.web.regions import Region

Cut = tuple[Region, tuple[object, ...]]
"""A shape, which holds no player's text, and its values, which are HTML."""
Render = Callable[[Region], str]


def blank(name: str) -> Any:
    """It can stand in a field of any type."""
    return f"\x01{name}\x02"


_A, _B, _C, _D = map(blank, "0123")


def as_format(rendered_shape: str) -> str:
    """For `str.format`, which never looks inside the values that it puts in."""
    plain = rendered_shape.replace("{", "{{").replace("}", "}}")
    return plain.replace("\x01", "{").replace("\x02", "}")


@lru_cache(4096)
def _html(text: str | None) -> str:
    return str(escape(text or ""))


def _hand(it: r.Hand, render: Render) -> Cut | None:
    if it.suspect or any(picker.targets for picker in it.pickers):
        return None
    shape = r.Hand(_A, _B, it.size, it.prompt and _C, it.on_turn, it.pickers, it.roulette, None)
    return shape, (_html(it.code), "".join(map(render, it.cards)), it.prompt)


def _move(it: r.Move, _: Render) -> Cut:
    return r.Move(_A, it.action, _B, it.penalty, it.urged, it.fatal), (_html(it.code), it.prompt)


def _line(it: r.Line, _: Render) -> Cut | None:
    if it.note is None:
        return None
    shape = r.Line(_A, Note(_B, *it.note[1:]), it.name and _C, it.target and _D)
    return shape, (it.slot, it.note.number, _html(it.name), _html(it.target))


def _plight(it: r.Plight, _: Render) -> Cut | None:
    if it.note is None:
        return None
    note = Note(_A, it.note.kind, amount=it.note.amount)
    shape = r.Plight(note, it.name and _B, it.target and _C, it.held, it.limit)
    return shape, (it.note.number, _html(it.name), _html(it.target))


def _ask(it: r.Ask, _: Render) -> Cut | None:
    return (it._replace(name=_A), (_html(it.name),)) if it.name else None


def _seat(it: r.Seat, _: Render) -> Cut | None:
    if it.hand.backs or it.hand.shown:  # No other table will have the same.
        return None
    who = Profile(it.who.id, _A, *it.who[2:])
    return r.Seat(it.number, who, it.hand, it.near_knockout), (_html(it.who.name),)


def _call(it: r.Call, _: Render) -> Cut:
    return r.Call(_A, it.legal, it.called), (_html(it.code),)


def _catch(it: r.Catch, _: Render) -> Cut:
    if it.target is None:
        return r.Catch(_A, None), (_html(it.code),)
    who = it.target._replace(name=_B)
    return r.Catch(_A, who), (_html(it.code), _html(it.target.name))


def _notice(it: r.Notice, _: Render) -> Cut:
    return r.Notice(_A, it.topic, _B), (_html(it.code), _html(it.name))


def _menu(it: r.Menu, _: Render) -> Cut:
    members = tuple(
        [who._replace(name=blank(str(place))) for place, who in enumerate(it.members, start=1)]
    )
    shape = it._replace(setup=it.setup._replace(code=_A, title=""), members=members)
    return shape, (_html(it.setup.code), *[_html(who.name) for who in it.members])


def _leave(it: r.Leave, _: Render) -> Cut:
    return r.Leave(_A, it.in_round), (_html(it.code),)


def _next(it: r.Next, _: Render) -> Cut:
    return it._replace(code=_A, replay=it.replay and _B), (_html(it.code), _html(it.replay))


CUTS: dict[type, Callable[[Any, Render], Cut | None]] = {
    r.Hand: _hand,
    r.Move: _move,
    r.Line: _line,
    r.Plight: _plight,
    r.Ask: _ask,
    r.Seat: _seat,
    r.Call: _call,
    r.Catch: _catch,
    r.Notice: _notice,
    r.Menu: _menu,
    r.Leave: _leave,
    r.Next: _next,
}
