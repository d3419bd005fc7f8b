"""Describe each move for a bot whose partner is still in the round.

These features add to those of `features.py`, where the partner never counts as a threat. The
second parts of their names are: `close`, 1 when the seat in question has one card and fading with
more; `out`, 1 only when it has one card; `partner`, the partner's `close`; and `carry`, which is
above 0 when this hand is the team's smaller one and below 0 when the partner's is.
"""

from math import log

from uno.bots.features import Features, Move, Reading
from uno.bots.partner import REVERSES, has_victim, sizes_after
from uno.bots.shape import Hand, follows, without
from uno.bots.team_odds import TeamOdds, hints
from uno.engine.actions import Play
from uno.engine.cards import Color, Face, Symbol
from uno.engine.view import View

_OWN_PROSPECTS = ("colors", "has_wild", "ready", "follows", "follows_share", "grows_by_ratio")
"""These matter less when the partner is the likelier one to go out."""
_KEPT_BY_A_DRAW = 0.9
"""Roughly, the chance that a seat which has to draw leaves the colour as it is."""
_WILDS_SPENT = 0.5
"""Roughly, how likely a wild is to be played, next to a plain card that fits."""
_SYMBOL_MATCHES = 0.07
"""Roughly, the chance that a card has the symbol of an unknown top card, in another colour."""


class TeamReading(Reading):
    """The inherited `rivals` is the order of play, so here it includes the partner."""

    odds: TeamOdds

    def __init__(self, view: View, partner: int) -> None:
        super().__init__(view, TeamOdds(view))
        self.partner = partner
        self.opponents = [seat for seat in self.rivals if seat != partner]
        self.leader = min(self.opponents, key=self.cards.__getitem__)
        self.threat = self._danger(view.following)
        self.partner_close = 1 / self.cards[partner]
        own, theirs = len(view.hand), self.cards[partner]
        self.carry = (theirs - own) / (theirs + own)
        self.hints = hints(view)

    def describe(self, move: Move) -> Features:
        found = super().describe(move)
        for name in _OWN_PROSPECTS:
            if name in found:
                found[f"{name}*carry"] = found[name] * self.carry
        if not isinstance(move, Play):
            view = self.view
            return found | self._lap(view.hand, view.color, view.top.symbol, self.rivals)
        face = move.face
        if face.symbol in (Symbol.FLIP, Symbol.SKIP_EVERYONE) or self._trades(face):
            return found
        color = face.color or move.color
        assert color is not None, "a legal wild names a colour"
        order = self._order(face)
        if has_victim(face):
            found |= self._hit(face, order[0])
            order = order[1:]
        return found | self._lap(without(self.view.hand, face), color, face.symbol, order)

    def _order(self, face: Face) -> list[int]:
        return self.rivals[::-1] if face.symbol in REVERSES else self.rivals

    def _danger(self, seat: int) -> float:
        return 0 if seat == self.partner else 1 / self.cards[seat]

    def _kind(self, kind: str) -> Features:
        return super()._kind(kind) | {
            f"{kind}*behind": self._danger(self.view.preceding),
            f"{kind}*partner": self.partner_close,
            f"{kind}*carry": self.carry,
        }

    def _lead(self, hand: Hand, color: Color, symbol: Symbol, seat: int) -> Features:
        """Only what concerns this hand, since `_lap` follows the card past the others."""
        if seat == self.view.turn:
            return super()._lead(hand, color, symbol, seat)
        held = sum(face.color is color for face in hand)
        safe = held > 0 or any(face.color is None for face in hand)
        return {
            "follows": held > 0,
            "follows_twice": held > 1,
            "follows_share": held / max(len(hand), 1),
            "can_play*late": safe * self.late,
            "unseen_color": 10 * self.odds.share(color) - 2,
            "unseen_symbol": 20 * self.odds.bridges(color, symbol),
        }

    def _hit(self, face: Face, victim: int) -> Features:
        """A seat misses its turn, and may have to draw."""
        close = 1 / self.cards[victim]
        draws = face.symbol is not Symbol.SKIP
        name = f"{'hits' if draws else 'skips'}_{'partner' if victim == self.partner else 'rival'}"
        return {name: 1, f"{name}*close": close, f"{name}*out": close == 1}

    def _lap(self, hand: Hand, color: Color, symbol: Symbol, order: list[int]) -> Features:
        """Follow the card left on top round the table: who can play on it, if its colour lasts."""
        found: Features = {}
        lasts = 1.0
        for place, seat in enumerate(order):
            holdings, cards = self.odds.holdings(seat), self.cards[seat]
            plain, wild = holdings[color], holdings[None]
            # Only the next seat is sure to face this symbol.
            changes = 0 if place else self.odds.changes(seat, color, symbol)
            stuck = (1 - plain.chance) * (1 - changes) * (1 - wild.chance)
            on_others = (sum([holdings[it].chance for it in self.view.colors]) - plain.chance) / 3
            stuck_on_others = (1 - on_others) * (1 - wild.chance)
            plays = 1 - lasts * stuck - (1 - lasts) * stuck_on_others
            role = "partner" if seat == self.partner else "later" if place else "next"
            noticed = {"plays": plays, "share": lasts * plain.expected / cards}
            if not place:
                noticed |= {"first": 1, "changes": changes}
            if (hint := self.hints.get((seat, color))) and not self.view.seats[seat].shown:
                noticed[hint] = lasts
            for what, value in noticed.items():
                name, urgent = f"{role}_{what}", f"{role}_{what}*close"
                found[name] = found.get(name, 0) + value
                found[urgent] = found.get(urgent, 0) + value / cards
            if cards == 1:
                found[f"{role}_plays*out"] = found.get(f"{role}_plays*out", 0) + plays
            if seat == self.partner:
                found |= self._open_hand(color, lasts)
            ways_out = (
                changes + _WILDS_SPENT * wild.expected + _SYMBOL_MATCHES * cards * bool(place)
            )
            follows_suit = plain.expected / ((plain.expected + ways_out) or 1)
            lasts *= stuck * _KEPT_BY_A_DRAW + (1 - stuck) * follows_suit
        comes_back = lasts * any(face.color is color for face in hand)
        found["comes_back"] = comes_back
        found["comes_back*late"] = comes_back * self.late
        found["comes_back*carry"] = comes_back * self.carry
        return found

    def _open_hand(self, color: Color, lasts: float) -> Features:
        """What an open partner could do with this colour, beyond playing at all."""
        shown = self.view.seats[self.partner].shown
        if not shown:
            return {}
        suit = [face for face in shown if face.color is color]
        can_hit = lasts * any(map(has_victim, suit))
        return {
            "partner_keeps_wilds": lasts * bool(suit),
            "partner_keeps_wilds*close": lasts * bool(suit) * self.partner_close,
            "partner_ends_color": lasts * (len(suit) == 1),
            "partner_can_hit": can_hit,
            "partner_can_hit*leader": can_hit / self.cards[self.leader],
            "partner_sheds": lasts * any(it.symbol is Symbol.DISCARD_ALL for it in suit),
        }

    def _raise(self, face: Face, rest: Hand) -> Features:
        """A stack that a rival answers goes on to the seat after, which may be the partner's."""
        victim, after = self._order(face)[:2]
        found = super()._raise(face, rest)
        total = self.stack + face.penalty
        if victim == self.partner:
            found = {name: found[name] for name in ("stack_covered", "stack_answer")}
            reaches = 1.0
        elif after == self.partner:
            reaches, total = self.odds.answers(victim, face.penalty), total + face.penalty
        else:
            return found
        lands = reaches * (1 - self.odds.answers(self.partner, face.penalty))
        found["stack_on_partner"] = lands * total / 5
        found["stack_on_partner*close"] = lands * self.partner_close
        if limit := self.view.rules.knockout_at:
            found["knocks_out_partner"] = lands * (self.cards[self.partner] + total >= limit)
        return found

    def _trade(self, play: Play, rest: Hand, color: Color) -> Features:
        """A swap with the partner keeps both hands in the team. A 0 moves the partner's too."""
        after = sizes_after(self.view, play)
        if play.target == self.partner:
            return {
                "swaps_partner": 1,
                "swaps_partner*gift": 1 / len(rest) - self.partner_close,
                "swaps_partner*out": self.partner_close == 1,
            }
        before, now = self.cards[self.partner], after[self.partner]
        return super()._trade(play, rest, color) | {
            "trade_partner_grows": log((now + 1) / (before + 1)),
            "trade_partner_closer": 1 / now - 1 / before,
            "trade_leader_closer": 1 / min(after[seat] for seat in self.opponents)
            - 1 / self.cards[self.leader],
            "trade_next_close": (self.view.following != self.partner) / after[self.view.following],
        }

    def _flip(self, play: Play) -> Features:
        """The partner's backs are in plain sight too, so this is a look at their next hand."""
        view, close = self.view, self.partner_close
        assert view.underside is not None, "a deck with Flip cards has two sides"
        color, symbol = view.underside.color or play.color, view.underside.symbol
        found = super()._flip(play)
        if view.following == self.partner:
            for name in ("flip_blocks", "flip_feeds", "flip_arms_next"):
                del found[name]
        backs = view.seats[self.partner].backs
        fits = any(follows(back, color, symbol) for back in backs)
        wild = any(back.is_wild for back in backs) - self.odds.holds_wild(self.partner)
        return found | {
            "flip_partner_fits": fits,
            "flip_partner_fits*close": fits * close,
            "flip_partner_wild": wild,
            "flip_partner_wild*close": wild * close,
            "flip_partner_colors": len({back.color for back in backs}) / len(backs),
            "flip_arms_partner": sum(map(has_victim, backs)) / 2,
        }
