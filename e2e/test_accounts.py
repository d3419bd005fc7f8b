"""From a guest in mid-round to the leaderboard."""

from e2e.support import staging
from e2e.support.visitor import PHONE, play_together


def sign_up(visitor, username):
    visitor.page.get_by_label("Username").fill(username)
    visitor.page.get_by_label("Password").fill("correct horse")
    visitor.press("Sign up")


def test_signing_up_in_mid_round_keeps_the_hand_and_the_next_round_is_ranked(visit, server):
    ann, sam = visit(), visit(PHONE)
    ann.page.goto("/signup")
    sign_up(ann, "Ann_e2e")
    ann.expect("#recovery-code").to_be_visible()
    ann.page.get_by_role("link", name="I have kept it").click()
    ann.host(name=None)
    sam.join(ann.page.url, "Sam")
    ann.expect(".ranking").to_contain_text("Not ranked")
    ann.press("Deal")
    sam.expect("#hand [data-card]").to_have_count(7)
    held = sam.hand()

    sam.open("menu")
    sam.page.get_by_role("link", name="Sign up or in").click()
    sign_up(sam, "Sam_e2e")
    sam.expect("#hand [data-card]").to_have_count(7)
    assert sam.hand() == held
    ann.expect(".seat.account b").to_have_text("Sam_e2e")

    for number, hands in enumerate((["red-1", "blue-2"], ["blue-9 green-9", "red-1 red-2"])):
        if number:
            ann.expect(".ranking").to_contain_text("The next round is ranked.")
            ann.press("Play again")
            ann.expect("#cards").to_be_visible()
        staging.arrange(server, ann.code, hands, deck="yellow-3 " * 9)
        ann.page.reload(), sam.page.reload()
        play_together(ann, sam)

    sam.page.goto("/leaderboard")
    sam.expect("tr.mine").to_contain_text("Sam_e2e")
    assert sam.page.locator("tr.mine td").all_inner_texts()[1:] == ["1", "1", "24"]
