"""What a lesson says about each of its topics. Each has to fit three lines of a small phone."""

from typing import NamedTuple

from uno.engine.refusal import N_
from uno.lessons.topics import LessonTopic


class Words(NamedTuple):
    """Untranslated."""

    title: str
    text: str


LESSONS = {
    LessonTopic.COLOR: Words(
        N_("Match the colour"),
        N_("Be first to play all your cards. A card fits if it has the colour of the top one."),
    ),
    LessonTopic.NUMBER: Words(
        N_("Match the number"),
        N_("The same number or symbol fits too, and changes the colour."),
    ),
    LessonTopic.DRAW: Words(
        N_("Nothing fits"), N_("Then draw one card. If that one fits, you may play it at once.")
    ),
    LessonTopic.WILD: Words(
        N_("Wild"), N_("A wild fits anything, and you choose the next colour.")
    ),
    LessonTopic.REVERSE: Words(N_("Reverse"), N_("Play goes round the other way.")),
    LessonTopic.SKIP: Words(N_("Skip"), N_("The next player misses a turn.")),
    LessonTopic.DRAW_CARD: Words(
        N_("Draw 2"), N_("The next player takes two cards, and misses a turn.")
    ),
    LessonTopic.CATCH: Words(
        N_("Catching"),
        N_("Someone is down to one card and forgot to call UNO. Catch them, and they take two."),
    ),
    LessonTopic.CALL: Words(
        N_("Calling UNO"),
        N_("Call as you go down to one card. If you forget and are caught, you take two."),
    ),
    LessonTopic.START_A_STACK: Words(
        N_("Draw cards"),
        N_("As ever, be first to play all your cards. But here a draw card can be passed on."),
    ),
    LessonTopic.STACK: Words(
        N_("Stacking"),
        N_("Answer with a draw card at least as high, in any colour. Whoever cannot takes it all."),
    ),
    LessonTopic.ZERO: Words(N_("Zeros"), N_("A 0 passes every hand to the next player.")),
    LessonTopic.SEVEN: Words(
        N_("Sevens"), N_("A 7 swaps your hand with anyone's. Choose the smallest.")
    ),
    LessonTopic.KNOCKOUT: Words(
        N_("Knockouts"),
        N_("Whoever reaches 25 cards is out, and the last one left wins. A big stack can do it."),
    ),
    LessonTopic.DRAW_UNTIL_FIT: Words(
        N_("Draw until it fits"),
        N_("When nothing fits, you keep drawing until a card does. Then you must play it."),
    ),
    LessonTopic.DISCARD_ALL: Words(
        N_("Discard All"), N_("It takes along all your other cards of its colour.")
    ),
    LessonTopic.BACKS: Words(
        N_("Two sides"),
        N_("Every card has a dark side. You see the others' backs, but never your own."),
    ),
    LessonTopic.LIGHT_SIDE: Words(
        N_("The light side"),
        N_("This side is gentle: the next player takes just one card, and misses a turn."),
    ),
    LessonTopic.FLIP: Words(
        N_("Flipping"),
        N_("A Flip turns over every hand and both piles. Your backs become your hand."),
    ),
    LessonTopic.DARK_SIDE: Words(
        N_("The dark side"),
        N_("This side is harsh: the next player takes five cards, and misses a turn."),
    ),
    LessonTopic.SKIP_EVERYONE: Words(
        N_("Skip Everyone"), N_("All the others miss a turn, so you play again.")
    ),
    LessonTopic.READ_BACKS: Words(
        N_("Reading backs"),
        N_(
            "A Flip brings up the small card by the pile. It stops a"
            "ny rival whose backs do not match it."
        ),
    ),
}
