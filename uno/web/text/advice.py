"""The hard bot's reason for a move, as one short sentence to the player."""

from collections.abc import Sequence

from uno.bots.advice import Advice
from uno.bots.advice.reasons import Point
from uno.engine.actions import Play
from uno.engine.refusal import N_
from uno.web.text.labels import Labels
from uno.web.text.moves import name_move
from uno.web.text.names import isolated

# `cards` is a number with its noun, such as "2 cards". `move` is the move that lost.
_SENTENCES = {
    Point.GOES_OUT: N_("That empties your hand and wins the round."),
    Point.NOTHING_FITS: N_("You have no card that you can play."),
    Point.NO_ANSWER: N_("You have no card that can answer it."),
    Point.ONLY_MOVE: N_("It is your only move."),
    Point.MUST_PLAY: N_("You drew until a card fitted, and now you must play it."),
    Point.ONLY_CARD: N_("It is the only card that you can play."),
    Point.DRAWN_CARD_FITS: N_("The card that you drew fits, so play it while you can."),
    Point.HUGE_HAND: N_("With %(cards)s in hand, get rid of the plain ones first."),
    Point.ROULETTE: N_("No colour has more unseen cards, so %(color)s should turn up soonest."),
    Point.RISKY_CHALLENGE: N_(
        "A challenge is a gamble: if %(name)s had no %(color)s, you take %(cards)s more."
    ),
    Point.PARTNERS_CARD: N_("A challenge could only hurt you or your partner, %(name)s."),
    Point.CLOSE_CALL: N_("It is a close call: “%(move)s” is about as good."),
    Point.ON_BALANCE: N_("There is no simple reason, but the bot rates it above “%(move)s”."),
    Point.PLAY_BEATS_HOLDING: N_(
        "You have a card that fits, and playing it makes your hand smaller."
    ),
    Point.KEEP_WILD: N_("Keep the %(card)s for when nothing else fits."),
    Point.KEEP_FOR_THREAT: N_("Keep the %(card)s for later: no rival is about to go out."),
    Point.KEEP_CARD: N_("Keep the %(card)s: it is the more useful card to have later."),
    Point.KEEP_NUMBER: N_("Keep a number, since your last card must be one."),
    Point.SPEND_WILD: N_("You can spare a wild, since you hold another."),
    Point.HITS_CLOSE: N_("%(name)s has only %(cards)s, so attack now."),
    Point.HITS: N_("It aims a penalty at %(name)s."),
    Point.HITS_HARDER: N_("It is the bigger penalty for %(name)s, who has %(cards)s."),
    Point.SKIPS_CLOSE: N_("%(name)s has only %(cards)s, and this takes their turn away."),
    Point.SKIPS: N_("It costs %(name)s a turn."),
    Point.AVOIDS_BLUFF: N_("You hold %(color)s, so the %(card)s would lose a challenge."),
    Point.WILD_ON_BACK: N_("The next card on the draw pile has a wild on its back."),
    Point.SHEDS: N_("It gets rid of %(cards)s at once."),
    Point.LAST_OF_COLOR: N_(
        "It is your last %(color)s card, so you have one colour fewer to clear."
    ),
    Point.KEEPS_COLOR: N_("Keep the %(card)s, so that you can still follow %(color)s."),
    Point.KEEPS_LINK: N_("Keep the %(card)s: it has a match in %(other_color)s in your hand."),
    Point.HAS_TWIN: N_("You can spare it, since you also hold the %(card)s."),
    Point.ODD_ONE: N_("No other card of yours has the same number or symbol."),
    Point.KEEPS_PAIR: N_(
        "Save the %(card)s and another %(color)s card, to play one after the other."
    ),
    Point.KEEPS_FOR_DISCARD: N_("Save your %(color)s cards: Discard All takes them all at once."),
    Point.WILD_LAST: N_("Your last card will be the %(card)s, which fits on any colour."),
    Point.READY: N_("It leaves you the better chance of going out on your next turn."),
    Point.RUNS_OUT: N_("It starts a run that can play out your whole hand."),
    Point.GOES_AGAIN: N_("It should bring the turn straight back to you."),
    Point.GOES_AGAIN_AND_FOLLOWS: N_(
        "It should bring the turn back, and your %(card)s can follow."
    ),
    Point.NO_FOLLOW_UP: N_("The %(card)s would bring the turn back with nothing to play."),
    Point.ONLY_WILD_FOLLOWS: N_("After the %(card)s, only a wild of yours would fit."),
    Point.DREW_ON: N_("%(name)s drew on %(color)s, so probably has none."),
    Point.NAMED_OTHER: N_("Stay off %(color)s: %(name)s named it, so probably has more."),
    Point.TURNED_TO_OTHER: N_("Stay off %(color)s: %(name)s changed to it, so may have more."),
    Point.LEFT_COLOR: N_("%(name)s changed away from %(color)s, so may have none."),
    Point.LESS_LIKELY: N_("%(name)s is less likely to hold %(color)s than %(other_color)s."),
    Point.SCARCE_COLOR: N_(
        "Fewer unseen cards are %(color)s than %(other_color)s (%(num)d to %(other_num)d), "
        "so it is harder to follow."
    ),
    Point.COLOR_STAYS: N_(
        "Few unseen cards share its number or symbol, so the colour should stay %(color)s."
    ),
    Point.COLOR_MAY_CHANGE: N_(
        "The %(card)s is easier to match in another colour, so the colour may change."
    ),
    Point.TURN_TO_BIGGER: N_(
        "The turn goes to %(name)s, with %(cards)s, not %(other_name)s, with %(other_num)d."
    ),
    Point.TURN_TO_STUCK: N_("The turn goes to %(name)s, who drew on %(color)s."),
    Point.PASSES_STACK: N_("It passes the stack to %(name)s, and saves you %(cards)s."),
    Point.AVOIDS_KNOCKOUT: N_("Taking %(cards)s would knock you out."),
    Point.KNOCKS_OUT: N_("It knocks %(name)s out, unless they can answer."),
    Point.NEARS_KNOCKOUT: N_(
        "It could take %(name)s to %(cards)s, and %(other_num)d is a knockout."
    ),
    Point.KEEPS_ANSWER: N_("Keep the %(card)s to answer a later stack."),
    Point.STACK_MAY_RETURN: N_(
        "%(name)s might answer the %(card)s, and you could not answer back."
    ),
    Point.HARD_TO_ANSWER: N_("The higher card is harder for %(name)s to answer."),
    Point.TRADES_DOWN: N_("You give away %(other_cards)s, and get %(num)d from %(name)s."),
    Point.SMALLER_HAND: N_("%(name)s has the smaller hand to take: %(cards)s."),
    Point.TRADES_MIXED_HAND: N_("It passes on an awkward hand of %(num)d colours."),
    Point.BAD_TRADE: N_("The %(card)s would trade your %(other_cards)s for %(num)d from %(name)s."),
    Point.KEEPS_TRADE: N_("Keep the %(card)s for when changing hands gains you more."),
    Point.FLIP_MIXED_HAND: N_(
        "This side of your hand is split among %(num)d colours, so try the other."
    ),
    Point.FLIP_LOSES_WILD: N_("A Flip would turn your %(card)s over."),
    Point.FLIP_SPARES_WILD: N_(
        "It saves spending the %(card)s, which is back after the next Flip."
    ),
    Point.FLIP_BLOCKS: N_("The backs show that %(name)s has nothing to play after the Flip."),
    Point.FLIP_FEEDS: N_("The backs show that a Flip would leave %(name)s %(cards)s to play."),
    Point.FLIP_STARVES: N_("%(name)s has fewer backs in %(color)s than in %(other_color)s."),
    Point.FLIP_ARMS: N_("The backs show that a Flip would give %(name)s the %(card)s."),
    Point.FLIP_SUITS_PARTNER: N_(
        "After the Flip, your partner %(name)s has the %(card)s, which fits."
    ),
    Point.FLIP_COSTS_PARTNER: N_("A Flip would leave your partner %(name)s without a wild."),
    Point.PARTNER_LEADS: N_(
        "Your partner %(name)s is closer to going out, with %(cards)s, so hold back."
    ),
    Point.PARTNERS_TURN: N_("It gives the turn to your partner %(name)s, who has %(cards)s."),
    Point.PARTNER_CHOSE: N_("Your partner %(name)s chose %(color)s, so probably has more."),
    Point.PARTNER_LACKS: N_("Stay off %(color)s: your partner %(name)s drew on it."),
    Point.PARTNER_LEFT: N_("Stay off %(color)s: your partner %(name)s changed away from it."),
    Point.PARTNER_LIKELIER: N_(
        "Your partner %(name)s is likelier to hold %(color)s than %(other_color)s."
    ),
    Point.PARTNER_MATCHES: N_("Your partner %(name)s can follow it with the %(card)s."),
    Point.SPARES_PARTNER: N_("The %(card)s would hit your partner, %(name)s."),
    Point.STACK_REACHES_PARTNER: N_("The %(card)s could be passed on to your partner, %(name)s."),
    Point.PARTNER_GETS_FEWER: N_("Your partner %(name)s goes from %(other_cards)s to %(num)d."),
    Point.PARTNER_GETS_MORE: N_(
        "“%(move)s” would take your partner %(name)s from %(other_cards)s to %(num)d."
    ),
}


def explain(labels: Labels, advice: Advice, names: Sequence[str]) -> str:
    """Plain text. `names` is by seat."""
    reason, lost = advice.reason, advice.instead_of

    def name(seat: int | None) -> str:
        return "" if seat is None else names[seat]

    def cards(count: int) -> str:
        return labels.ngettext("%(num)d card", "%(num)d cards", count) % {"num": count}

    target = name(lost.target) if isinstance(lost, Play) else ""
    return _sentence(labels, reason.point, reason.count) % {
        "name": isolated(name(reason.seat)),
        "other_name": isolated(name(reason.other_seat)),
        "card": labels.short_cards[reason.face] if reason.face else "",
        "color": labels.colors[reason.color] if reason.color else "",
        "other_color": labels.colors[reason.other_color] if reason.other_color else "",
        "num": reason.count,
        "other_num": reason.other_count,
        "cards": cards(reason.count),
        "other_cards": cards(reason.other_count),
        "move": name_move(labels, lost, target, advice.penalty) if lost else "",
    }


def _sentence(labels: Labels, point: Point, count: int) -> str:
    match point:
        case Point.HOLDS_MORE:
            return labels.ngettext(
                "You still hold %(num)d %(color)s card to follow with.",
                "You still hold %(num)d %(color)s cards to follow with.",
                count,
            )
        case Point.SAVES_COLOR:
            return labels.ngettext(
                "It saves your %(num)d %(color)s card for later.",
                "It keeps your %(num)d %(color)s cards together.",
                count,
            )
        case Point.PARTNER_HOLDS:
            return labels.ngettext(
                "Your partner %(name)s holds %(num)d %(color)s card.",
                "Your partner %(name)s holds %(num)d %(color)s cards.",
                count,
            )
        case Point.GIVES_WILD:
            return labels.ngettext(
                "The %(card)s would hand %(name)s your wild.",
                "The %(card)s would hand %(name)s your wilds.",
                count,
            )
        case _:
            return labels.gettext(_SENTENCES[point])
