from e2e.support.hands_on import others_move, sit
from e2e.support.visitor import PHONE

HANDS = ["red-1 wild blue-7 green-8", "red-2 red-3 red-4 red-6"]


def ask_by_key(visitor):
    """Not so soon after the last time that it would be taken for half of a double tap."""
    visitor.expect("#ask-hint[data-ui-held]").to_have_count(0)
    visitor.page.keyboard.press("h")


def test_a_hint_takes_one_tap_or_one_key_and_goes_with_my_move(visit, still):
    sam = sit(still, visit(PHONE, still.url), HANDS)
    sam.page.get_by_role("link", name="Hint").tap()
    sam.expect("#hint").to_contain_text("Play red 1")
    sam.card("red-1").tap()
    sam.expect("#hint").to_have_count(0)

    ask_by_key(sam)
    sam.expect("#toasts").to_have_text("Hints come on your turn.")
    sam.problems[:] = [it for it in sam.problems if "409" not in it]
    others_move(still, sam, "B red-2")
    ask_by_key(sam)
    sam.expect("#hint").to_contain_text("Play Wild, and name")
    sam.page.tap("#hint")
    sam.expect("#hint").to_have_count(0)
