"""What a move does to a bot's partner. Every level asks these questions, and weighs the answers."""

from uno.engine.actions import Play
from uno.engine.cards import Face, Symbol
from uno.engine.legal import cards_left
from uno.engine.position import Standing
from uno.engine.view import View

CLOSE_TO_WINNING = 2
SKIPS = frozenset({Symbol.SKIP, Symbol.WILD_COLOR_ROULETTE, Symbol.WILD_DRAW_COLOR})
REVERSES = frozenset({Symbol.REVERSE, Symbol.WILD_REVERSE_DRAW4})


def partner_in_play(view: View) -> int | None:
    """None without partners, and also once the partner is knocked out or has left."""
    partner = view.partner
    if partner is None or view.seats[partner].standing is not Standing.PLAYING:
        return None
    return partner


def close_partner(view: View) -> int | None:
    """The partner, if they are about to go out."""
    partner = partner_in_play(view)
    return None if partner is None or view.seats[partner].cards > CLOSE_TO_WINNING else partner


def seats_from(view: View, first: int) -> list[int]:
    """The seats still in the round, in the order of play."""
    count = len(view.seats)
    order = ((first + step * view.direction) % count for step in range(count))
    return [seat for seat in order if view.seats[seat].standing is Standing.PLAYING]


def others_after(view: View, face: Face) -> list[int]:
    """The other seats in the order that play reaches them after `face`, its victim included."""
    assert view.seat is not None, "a spectator plays nothing"
    others = seats_from(view, view.seat)[1:]
    return others[::-1] if face.symbol in REVERSES else others


def has_victim(face: Face) -> bool:
    """Whether it makes one seat draw or miss a turn."""
    return bool(face.penalty) or face.symbol in SKIPS


def hits_partner(view: View, face: Face) -> bool:
    partner = partner_in_play(view)
    return partner is not None and has_victim(face) and others_after(view, face)[0] == partner


def sizes_after(view: View, play: Play) -> list[int]:
    """The size of each seat's hand, once `play` is down and any hands have moved."""
    assert view.seat is not None, "a spectator plays nothing"
    sizes = [seat.cards for seat in view.seats]
    sizes[view.seat] = cards_left(view.hand, play.face)
    givers = {}
    if play.target is not None:
        givers = {view.seat: play.target, play.target: view.seat}
    elif play.face.symbol is Symbol.ZERO and view.rules.seven_zero:
        order = seats_from(view, view.seat)
        givers = {seat: order[place - 1] for place, seat in enumerate(order)}
    return [sizes[givers.get(seat, seat)] for seat in range(len(sizes))]


def harms_partner(view: View, play: Play) -> bool:
    """Whether it hits the partner, or leaves one who was about to go out with a bigger hand."""
    if cards_left(view.hand, play.face) == 0:
        return False
    close = close_partner(view)
    robbed = close is not None and sizes_after(view, play)[close] > view.seats[close].cards
    return robbed or hits_partner(view, play.face)


def jump_robs_partner(view: View, play: Play) -> bool:
    """Whether jumping in harms the partner, or makes one who is about to go out wait longer."""
    if harms_partner(view, play):
        return True
    close = close_partner(view)
    if close is None or cards_left(view.hand, play.face) == 0:
        return False
    waits_now = seats_from(view, view.turn).index(close)
    waits_then = others_after(view, play.face).index(close) - has_victim(play.face)
    return waits_then + (play.face.symbol is Symbol.SKIP_EVERYONE) > waits_now or not waits_now
