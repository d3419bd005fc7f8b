"""An evening among friends, each in a browser of their own."""

from dataclasses import replace

from e2e.support import staging
from e2e.support.visitor import OVER, PHONE, play_together

PLAYING = '#status[data-status="playing"]'
SPARE = "blue-1 blue-2 blue-3 blue-4"


def arrange(server, visitors, hands):
    """Stage a position, and wait until every open page shows it."""
    staging.arrange(server, visitors[0].code, hands)
    visitors[0].context.request.get(visitors[0].page.url)  # Makes the server look now.
    for visitor, hand in zip(visitors, hands, strict=False):
        visitor.expect("#hand [data-card]").to_have_count(len(hand.split()))


def say(visitor, text):
    visitor.page.fill('#say [name="text"]', text)
    visitor.press("Send")


def two_at_a_table(visit, server, hands, device=PHONE, **options):
    ann = visit(device).host("Ann", **options)
    bo = visit().join(ann.page.url, "Bo")
    ann.press("Deal")
    ann.expect(PLAYING).to_be_visible()
    arrange(server, [ann, bo], hands)
    return ann, bo


def test_three_friends_go_from_an_invite_link_to_a_rematch(visit, server):
    ann = visit().host("Ann")
    link = ann.page.inner_text("#invite .link")
    bo = visit(PHONE).join(link, "Bo")
    cy = visit().join(link, "Cy")
    ann.expect("#roster .member b").to_have_text(["Ann", "Bo", "Cy"])
    ann.press("Deal")
    for friend in (ann, bo, cy):
        friend.expect("#hand [data-card]").to_have_count(7)
    arrange(server, [ann, bo, cy], ["red-1 blue-9", "red-2 red-3 red-4", "red-6 red-7 red-8 red-9"])

    bo.open("chat")
    say(bo, "<b>good luck</b>")
    ann.expect("#chat bdi").to_have_text("<b>good luck</b>")
    bo.press("Hello!")
    cy.expect("#s1").to_have_attribute("data-ui-says", "Hello!")

    ann.card("red-1").click()
    bo.press("Catch Ann")
    ann.expect("#hand [data-card]").to_have_count(3)
    cy.expect("#catch button").to_be_disabled()

    bo.page.reload()
    assert bo.hand() == ["red-2", "red-3", "red-4"]

    ann.open("menu")
    ann.press("Pause")
    bo.expect("#status").to_have_attribute("data-status", "paused")
    bo.expect("#move button").to_be_disabled()
    di = visit().join(link, "Di")
    ann.press("Resume")
    di.expect("#notice").to_contain_text("You are watching")
    bo.expect("#move button").to_be_enabled()
    bo.move()
    di.expect("#discard [data-card]").to_have_attribute("data-card", "red-2")

    ann.open("menu")
    ann.page.get_by_text("Leave the table").click()
    ann.press("Yes, leave")
    ann.page.wait_for_url("/")
    cy.expect("#s0").to_contain_text("left")
    cy.expect("#s1.host").to_be_visible()

    play_together(bo, cy)
    di.expect(OVER).to_contain_text("Bo wins")
    cy.expect("#next button").to_have_text("Ask for a rematch")
    bo.press("Play again")
    for friend in (bo, cy, di):
        friend.expect("#hand [data-card]").to_have_count(7)
    di.expect(".seat b").to_have_text(["Bo", "Cy"])


def test_a_half_typed_message_survives_moves_chat_and_the_end_of_the_round(visit, server):
    ann, bo = two_at_a_table(visit, server, ["red-skip red-reverse", SPARE])
    box = '#say [name="text"]'
    bo.page.click(box)
    bo.page.keyboard.type("dup a card")
    bo.page.keyboard.press("Home")

    ann.open("chat")
    ann.press("Sorry!")
    ann.expect("#chat-sheet").to_be_hidden()
    ann.play_round()
    bo.expect(OVER).to_be_visible()

    bo.page.keyboard.type("I ")
    bo.expect(box).to_have_value("I dup a card")
    bo.page.keyboard.press("Enter")
    ann.open("chat")
    ann.expect("#chat bdi").to_have_text(["Sorry!", "I dup a card"])
    bo.expect(box).to_have_value("")


def test_a_refusal_is_a_toast_and_what_was_typed_stays(visit):
    ann = visit().host("Ann")
    say(ann, "x" * 201)
    ann.expect("#toasts").to_have_text("A message can have at most 200 characters.")
    ann.expect('#say [name="text"]').to_have_value("x" * 201)
    ann.expect("#invite").to_be_visible()
    (logged,) = ann.problems
    assert "400" in logged
    ann.problems.clear()


def test_a_picker_can_be_cancelled_and_goes_away_when_time_runs_out(visit, server):
    hands = ["wild-draw4 red-skip blue-8 blue-9", SPARE]
    ann, bo = two_at_a_table(visit, server, hands, seconds=60)

    def open_the_picker():
        ann.card("wild-draw4").click()
        ann.expect(".picker").to_be_visible()

    open_the_picker()
    ann.press("Cancel")
    ann.card("red-skip").click()
    ann.expect("#hand [data-card]").to_have_count(3)
    assert "wild-draw4" in ann.hand()

    open_the_picker()
    staging.rewrite(server, ann.code, lambda it: replace(it, clock=_a_minute_older(it.clock)))
    ann.expect("#hand [data-card]").to_have_count(2)
    ann.expect("#discard small").to_have_text("blue")
    ann.expect(".picker").to_have_count(0)
    bo.expect("#hand [data-card]").to_have_count(8)


def test_drawing_works_after_a_cancelled_picker(visit, server):
    sam = visit(PHONE).quick(bots=1)
    staging.arrange(server, sam.code, ["wild red-3 blue-9", SPARE], deck="red-9")
    sam.page.reload()
    sam.card("wild").click()
    sam.press("Cancel")
    sam.page.click("#draw")
    sam.expect("#move button").to_have_text("Pass")
    assert sorted(sam.hand()) == ["blue-9", "red-3", "red-9", "wild"]


def test_the_roulette_goes_with_the_player_who_is_removed_while_choosing(visit, server):
    ann = visit().host("Ann", "no_mercy")
    bo, cy = (visit().join(ann.page.url, name) for name in ("Bo", "Cy"))
    ann.press("Deal")
    ann.expect(PLAYING).to_be_visible()
    arrange(server, [ann, bo, cy], [f"wild-color-roulette {SPARE}", SPARE, "green-1 red-1 red-2"])
    ann.card("wild-color-roulette").click()
    ann.press("green")
    bo.expect("#roulette").to_be_visible()

    ann.open("menu")
    ann.page.locator("#menu summary", has_text="Bo").click()
    ann.press("Remove for good")

    bo.expect("main").to_contain_text("The host removed you from this table.")
    cy.expect("#status").to_contain_text("Play green, or draw")
    cy.expect("#roulette").to_have_count(0)
    bo.problems = [it for it in bo.problems if "403" not in it]


def _a_minute_older(clock):
    return replace(clock, started_at=clock.started_at - 60)
