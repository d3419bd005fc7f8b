"""Describe each possible move by what a sharp player would notice, as named numbers.

A name such as `wild*threat` is a product. Its second part is how much the moment matters:
`late` is 1 with one card left and fades with a bigger hand, `threat` is the same for the next
player's hand, and `behind` for the previous player's.
"""

from math import log

from uno.bots.odds import Odds
from uno.bots.partner import REVERSES, has_victim
from uno.bots.shape import Hand, follows, openers, shape_of, tempo_of, without
from uno.engine.actions import Draw, Pass, Play
from uno.engine.cards import NUMBERS, Color, Face, Symbol
from uno.engine.history import Kind
from uno.engine.position import Standing
from uno.engine.state import Penalty
from uno.engine.view import View

Features = dict[str, float]
Move = Play | Draw | Pass

_KINDS = {symbol: symbol.value for symbol in Symbol} | dict.fromkeys(NUMBERS, "number")


class Reading:
    """One decision, read once for all of its moves."""

    def __init__(self, view: View, odds: Odds | None = None) -> None:
        self.view = view
        self.odds = odds or Odds(view)
        count = len(view.seats)
        order = ((view.turn + step * view.direction) % count for step in range(1, count))
        self.rivals = [seat for seat in order if view.seats[seat].standing is Standing.PLAYING]
        """In the order of play."""
        self.cards = [seat.cards for seat in view.seats]
        self.leader = min(self.rivals, key=self.cards.__getitem__)
        self.tempo = tempo_of(view.rules, len(self.rivals) + 1)
        self.late = 1 / max(len(view.hand) - 1, 1)
        self.threat = 1 / self.cards[view.following]
        self.stack = view.phase.total if isinstance(view.phase, Penalty) else 0
        self.chosen = _chosen_colors(view)
        self._by_face: dict[Face, Features] = {}

    def describe(self, move: Move) -> Features:
        if not isinstance(move, Play):
            return self._hold(move)
        face = move.face
        rest = without(self.view.hand, face)
        if face not in self._by_face:
            self._by_face[face] = self._card(face, rest)
        found = self._by_face[face]
        color = face.color or move.color
        assert color is not None, "a legal wild names a colour"
        if face.symbol is Symbol.FLIP:
            return found | self._flip(move)
        if self._trades(face):
            return found | self._trade(move, rest, color)
        return found | self._lead(rest, color, face.symbol, self._next_to_play(face))

    def _trades(self, face: Face) -> bool:
        return self.view.rules.seven_zero and face.symbol in (Symbol.SEVEN, Symbol.ZERO)

    def _next_to_play(self, face: Face) -> int:
        rivals = self.rivals[::-1] if face.symbol in REVERSES else self.rivals
        if face.symbol in self.tempo.again:
            return self.view.turn
        return rivals[1] if has_victim(face) else rivals[0]

    def _kind(self, kind: str) -> Features:
        found = {kind: 1, f"{kind}*late": self.late, f"{kind}*threat": self.threat}
        if len(self.rivals) > 1:
            found[f"{kind}*behind"] = 1 / self.cards[self.view.preceding]
        return found

    def _hold(self, move: Draw | Pass) -> Features:
        """Draw, take a stack, or keep a card that was just drawn."""
        view = self.view
        if self.stack:
            found = self._kind("take") | self._size(len(view.hand) + self.stack)
        elif isinstance(move, Pass):
            found = self._kind("pass")
        else:
            found = self._kind("dig" if view.rules.draw_until_fit else "draw")
            found["draws_wild_back"] = bool(view.next_back and view.next_back.is_wild)
        lead = self._lead(view.hand, view.color, view.top.symbol, view.following)
        return found | self._keep(view.hand) | lead

    def _card(self, face: Face, rest: Hand) -> Features:
        """What does not depend on the colour or the target that goes with a card."""
        view = self.view
        if self._trades(face):
            return self._kind("swap" if face.symbol is Symbol.SEVEN else "rotate")
        found = self._kind(_KINDS[face.symbol])
        if face.symbol is Symbol.FLIP:
            return found
        found |= self._keep(rest)
        if view.rules.knockout_at:
            found |= self._size(len(rest))
        if face.penalty and view.rules.stacking:
            found |= self._raise(face, rest)
        if face.is_wild and face.penalty and view.rules.challenge and not self.stack:
            found["bluffs"] = any(held.color is view.color for held in view.hand)
        return found

    def _size(self, cards: int) -> Features:
        """How the hand's size changes, beyond the one card that any play sheds."""
        usual = len(self.view.hand) - 1
        found = {"grows": (cards - usual) / 5, "grows_by_ratio": log((cards + 1) / (usual + 1))}
        if limit := self.view.rules.knockout_at:
            found["near_knockout"] = min(cards / limit, 1) ** 3
            found["knocked_out"] = cards >= limit
        return found

    def _keep(self, hand: Hand) -> Features:
        """The hand that stays."""
        shape, late, rules = shape_of(hand, self.tempo), self.late, self.view.rules
        # A wild that may not be the last card is worth less and less as the end nears.
        has_wild = (shape.wilds > 0) * (1 - late if rules.no_action_finish else 1)
        found = {
            "colors": shape.colors,
            "colors*late": shape.colors * late,
            "symbols": shape.symbols / 2,
            "links": shape.links,
            "longest": shape.longest / 2,
            "has_wild": has_wild,
            "has_wild*late": has_wild * late,
            "backed": shape.backed,
            "ready": shape.ready,
            "ready*threat": shape.ready * self.threat,
        }
        if rules.stacking:
            highest = max((face.penalty for face in hand), default=0)
            found["shield"] = highest / 5
            found["sheds"] = shape.sheds / 2
        if rules.seven_zero and any(map(self._trades, hand)):
            found["has_trade"] = 1
            found["has_trade*gap"] = log(len(hand) / self.cards[self.leader])
        if rules.no_action_finish and not any(face.is_number for face in hand):
            found["no_finish"] = late
        return found

    def _lead(self, hand: Hand, color: Color, symbol: Symbol, seat: int) -> Features:
        """The card left on top, for `seat` to play on and for this hand to come back to."""
        odds, late = self.odds, self.late
        held = sum(face.color is color for face in hand)
        if seat == self.view.turn:
            fitting = [face for face in hand if follows(face, color, symbol)]
            return {
                "again_stuck": not fitting,
                "again_stuck*late": (not fitting) * late,
                "again_plain": any(face.color for face in fitting),
                "again_held": min(held, 4) / 2,
                "runs_out": any(face in fitting for face in openers(hand, self.tempo)),
            }
        threat = 1 / self.cards[seat]
        holds, changes = odds.holds(seat, color), odds.changes(seat, color, symbol)
        blocked = (1 - holds) * (1 - changes) * (1 - odds.holds_wild(seat))
        safe = held > 0 or any(face.color is None for face in hand)
        found = {
            "follows": held > 0,
            "follows_twice": held > 1,
            "follows_share": held / max(len(hand), 1),
            "can_play*late": safe * late,
            "follows*stays": (held > 0) * (1 - changes),
            "rival_holds": holds,
            "rival_changes": changes,
            "rival_blocked": blocked,
            "rival_blocked*threat": blocked * threat,
            "rival_chose": self.chosen.get(seat) is color,
            "rival_chose*threat": (self.chosen.get(seat) is color) * threat,
            "unseen_color": 10 * odds.share(color) - 2,
            "unseen_symbol": 20 * odds.bridges(color, symbol),
        }
        if len(self.rivals) > 1:
            found["gives_turn*threat"] = threat
            found["leader_holds"] = odds.holds(self.leader, color) / self.cards[self.leader]
            found["previous_holds"] = odds.holds(self.view.preceding, color)
        return found

    def _raise(self, face: Face, rest: Hand) -> Features:
        """Start or pass on a stack, which may come back."""
        view = self.view
        victim = view.preceding if face.symbol in REVERSES else view.following
        total = self.stack + face.penalty
        answered = self.odds.answers(victim, face.penalty)
        covered = any(held.penalty >= face.penalty for held in rest)
        found = {
            "stack_lands": (1 - answered) * total / 5,
            "stack_returns": answered * (not covered) * total / 5,
            "stack_covered": covered,
            "stack_answer": bool(self.stack) * face.penalty / 5,
        }
        if limit := view.rules.knockout_at:
            found["knocks_out"] = (1 - answered) * (self.cards[victim] + total >= limit)
            found["victim_near_knockout"] = min((self.cards[victim] + total) / limit, 1) ** 3
            found["risks_knockout"] = answered * (len(rest) + total + face.penalty >= limit)
        return found

    def _trade(self, play: Play, rest: Hand, color: Color) -> Features:
        """Give this hand away, for one of which little is known."""
        view = self.view
        giver = view.preceding if play.target is None else play.target
        taker = view.following if play.target is None else play.target
        stuck = not any(follows(face, color, play.face.symbol) for face in rest)
        return self._size(self.cards[giver]) | {
            "trade_gets_close": 1 / self.cards[giver],
            "trade_gives_wilds": sum(face.is_wild for face in rest) / 2,
            "trade_gives_stuck": stuck and taker == view.following,
            "trade_with_next": taker == view.following,
            "trade_gets_color": self.odds.holds(giver, color),
        }

    def _flip(self, play: Play) -> Features:
        """This hand's backs are unknown, but the others' are in plain sight."""
        view = self.view
        assert view.underside is not None, "a deck with Flip cards has two sides"
        color, symbol = view.underside.color or play.color, view.underside.symbol
        backs = view.seats[view.following].backs
        blocked = not any(follows(back, color, symbol) for back in backs)
        leader = view.seats[self.leader].backs
        return {
            "flip_to_dark": not view.dark,
            "flip_blocks": blocked,
            "flip_blocks*threat": blocked * self.threat,
            "flip_feeds": sum(back.color is color for back in backs) / len(backs),
            "flip_arms_next": sum(bool(back.penalty) or back.is_wild for back in backs) / 2,
            "flip_gives_wild": any(back.is_wild for back in leader) / len(leader),
            "flip_leader_colors": len({back.color for back in leader}) / len(leader),
        }


def _chosen_colors(view: View) -> dict[int, Color | None]:
    """The colour that each seat lately named with a wild, which it probably holds."""
    chosen = {}
    for note in view.recent:
        if note.kind is Kind.PLAYED and note.seat is not None and note.faces[0].is_wild:
            chosen[note.seat] = note.color
        elif note.kind is Kind.DREW and note.seat is not None:
            chosen.pop(note.seat, None)
        elif note.kind in (Kind.SWAPPED, Kind.ROTATED):
            chosen.clear()
    return chosen
