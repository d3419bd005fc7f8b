"""The hard bot's move for a person on turn, and its reason."""

from markupsafe import Markup

from uno.bots.advice import advise
from uno.engine.actions import CallUno, Play
from uno.engine.legal import cards_left
from uno.engine.refusal import N_, NotNowError
from uno.engine.state import Penalty
from uno.table.model import Member, Status, Table
from uno.table.powers import Power, require
from uno.table.view import table_view
from uno.web.render.jinja import renderer
from uno.web.text.advice import explain
from uno.web.text.moves import name_move


def hint_for(table: Table, member: Member, now: float) -> Markup:
    """Drawn from the same view as their page, so it cannot use or give away a hidden card."""
    require(table, member, Power.HINT, now)
    view = table_view(table, member, now)
    state = view.round
    if view.status is not Status.PLAYING or state is None or state.turn != state.seat:
        raise NotNowError(N_("Hints come on your turn."))
    labels, names = renderer().labels, [it.name for it in view.lineup]
    advice = advise(state)
    play = advice.action if isinstance(advice.action, Play) else None
    target = names[play.target] if play and play.target is not None else ""
    penalty = state.phase.total if isinstance(state.phase, Penalty) else 0
    move = name_move(labels, advice.action, target, penalty)
    if play and cards_left(state.hand, play.face) == 1 and CallUno() in state.legal:
        move = f"{name_move(labels, CallUno())} · {move}"
    return renderer().render(
        "parts/hint.html",
        card=play and play.face,
        move=move,
        reason=explain(labels, advice, names),
    )
