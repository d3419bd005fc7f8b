"""What a lesson says about each of its topics. Each has to fit three lines of a small phone."""

from typing import NamedTuple

from uno.engine.refusal import N_
from uno.lessons.topics import Topic


class Words(NamedTuple):
    """Untranslated."""

    title: str
    text: str


LESSONS = {
    Topic.COLOR: Words(
        N_("Match the colour"),
        N_("Be first to play all your cards. A card fits if it has the colour of the top one."),
    ),
    Topic.NUMBER: Words(
        N_("Match the number"),
        N_("The same number or symbol fits too, and changes the colour."),
    ),
    Topic.DRAW: Words(
        N_("Nothing fits"), N_("Then draw one card. If that one fits, you may play it at once.")
    ),
    Topic.WILD: Words(N_("Wild"), N_("A wild fits anything, and you choose the next colour.")),
    Topic.REVERSE: Words(N_("Reverse"), N_("Play goes round the other way.")),
    Topic.SKIP: Words(N_("Skip"), N_("The next player misses a turn.")),
    Topic.DRAW_CARD: Words(N_("Draw 2"), N_("The next player takes two cards, and misses a turn.")),
    Topic.CATCH: Words(
        N_("Catching"),
        N_("Someone is down to one card and forgot to call UNO. Catch them, and they take two."),
    ),
    Topic.CALL: Words(
        N_("Calling UNO"),
        N_("Call as you go down to one card. If you forget and are caught, you take two."),
    ),
    Topic.START_A_STACK: Words(
        N_("Draw cards"),
        N_("As ever, be first to play all your cards. But here a draw card can be passed on."),
    ),
    Topic.STACK: Words(
        N_("Stacking"),
        N_("Answer with a draw card at least as high, in any colour. Whoever cannot takes it all."),
    ),
    Topic.ZERO: Words(N_("Zeros"), N_("A 0 passes every hand to the next player.")),
    Topic.SEVEN: Words(N_("Sevens"), N_("A 7 swaps your hand with anyone's. Choose the smallest.")),
    Topic.KNOCKOUT: Words(
        N_("Knockouts"),
        N_("Whoever reaches 25 cards is out, and the last one left wins. A big stack can do it."),
    ),
    Topic.DRAW_UNTIL_FIT: Words(
        N_("Draw until it fits"),
        N_("When nothing fits, you keep drawing until a card does. Then you must play it."),
    ),
    Topic.DISCARD_ALL: Words(
        N_("Discard All"), N_("It takes along all your other cards of its colour.")
    ),
    Topic.BACKS: Words(
        N_("Two sides"),
        N_("Every card has a dark side. You see the others' backs, but never your own."),
    ),
    Topic.LIGHT_SIDE: Words(
        N_("The light side"),
        N_("This side is gentle: the next player takes just one card, and misses a turn."),
    ),
    Topic.FLIP: Words(
        N_("Flipping"),
        N_("A Flip turns over every hand and both piles. Your backs become your hand."),
    ),
    Topic.DARK_SIDE: Words(
        N_("The dark side"),
        N_("This side is harsh: the next player takes five cards, and misses a turn."),
    ),
    Topic.SKIP_EVERYONE: Words(
        N_("Skip Everyone"), N_("All the others miss a turn, so you play again.")
    ),
    Topic.READ_BACKS: Words(
        N_("Reading backs"),
        N_(
            "A Flip brings up the small card by the pile. It stops a"
            "ny rival whose backs do not match it."
        ),
    ),
}
