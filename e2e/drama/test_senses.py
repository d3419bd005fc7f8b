"""Motion, the draining timer, sound, and the settings that a device keeps."""

from dataclasses import replace

import pytest

from e2e.support import staging
from e2e.support.hands_on import load, next_frame, others_move, reconnect, sit
from e2e.support.plain import PlainPlayer
from e2e.support.senses import RECORD, choose, felt
from e2e.support.visitor import PHONE

pytestmark = pytest.mark.motion

HANDS = ["red-7 green-2 blue-9", "red-3 red-4", "red-1 red-2 red-6"]

_DRAINED = """(selector) => {
  const drain = document.querySelector(selector).getAnimations({ subtree: true })
    .find((it) => it.animationName?.startsWith("drain"));
  return drain?.effect.getComputedTiming().progress;
}"""


@pytest.fixture
def watched(visit, still):
    def seat(hands=HANDS, device=PHONE, **details):
        sam = visit(device, still.url)
        sam.page.add_init_script(RECORD)
        return sit(still, sam, hands, **details)

    return seat


def test_a_card_that_follows_hard_on_another_has_its_own_flight(watched, still):
    sam = watched(turn=1)
    # With time stopped, the first is still in the air however slow this machine is.
    sam.context.new_cdp_session(sam.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    sam.page.evaluate("() => void (window.setTimeout = () => 0)")
    flight = "document.querySelector('#discard i').getAnimations()[0]"
    others_move(still, sam, "B red-3")
    sam.page.evaluate(f"window.first = {flight}")
    others_move(still, sam, "C red-1")
    assert sam.page.evaluate(f"[first.animationName, {flight}.animationName]") == ["land", "land"]
    assert sam.page.evaluate(f"first !== {flight}")


def test_a_reconnect_replays_nothing(watched, still):
    sam = watched(turn=1)
    sam.page.tap("#heading")
    others_move(still, sam, "B red-3")
    assert felt(sam, "effects")
    assert felt(sam, "tones")
    reconnect(sam)
    assert felt(sam, "tones") == []

    sam.page.evaluate("dispatchEvent(new Event('pagehide'))")
    staging.act(still, sam.code, "C red-1")
    reconnect(sam)
    sam.expect(".icon.log[data-ui-unread]").to_be_visible()
    sam.open("log")
    sam.expect("#log li >> nth=0").to_contain_text("played red 1")
    assert felt(sam, "effects") == []


def test_the_timer_drains_from_where_the_turn_has_got_to(watched, still):
    sam = watched()

    def half_spent(table):
        clock = replace(table.clock, started_at=table.clock.started_at - 3000)
        return replace(table, clock=clock, options=replace(table.options, turn_seconds=6000))

    assert sam.page.evaluate(_DRAINED, "#status") is None
    staging.rewrite(still, sam.code, half_spent)
    load(sam, sam.page.url)
    assert sam.page.evaluate(_DRAINED, "#status") == pytest.approx(0.5, abs=0.05)
    reconnect(sam)
    assert sam.page.evaluate(_DRAINED, "#status") == pytest.approx(0.5, abs=0.05)
    choose(sam, calm=True)
    assert sam.page.evaluate(_DRAINED, "#status") == pytest.approx(0.5, abs=0.05)


def test_the_timer_follows_the_turn_from_seat_to_seat(watched, still):
    sam = watched(turn=1)
    with next_frame(sam):
        staging.rewrite(
            still, sam.code, lambda it: replace(it, options=replace(it.options, turn_seconds=6000))
        )
    others_move(still, sam, "B red-3", "C red-1")
    assert sam.page.evaluate(_DRAINED, "#status") == pytest.approx(0, abs=0.05)
    assert sam.page.evaluate(_DRAINED, ".arena") is None


def test_reduced_motion_is_honoured_until_the_player_says_otherwise(watched, still):
    sam = watched(device=PHONE | {"reduced_motion": "reduce"}, turn=1)
    others_move(still, sam, "B red-3")
    assert felt(sam, "effects") == []
    assert sam.page.evaluate("document.getAnimations().length") == 0
    choose(sam, calm=False)
    sam.expect("#s2 [data-avatar]").to_have_css("animation-name", "bounce")
    others_move(still, sam, "C red-1")
    assert "land" in felt(sam, "effects")


def test_the_home_page_fans_its_cards_on_scrolling_unless_motion_is_reduced(visit, still):
    page = visit(PHONE, still.url).page
    page.goto("/")
    card = page.locator(".spread i").first
    pose = "(card) => getComputedStyle(card).transform"
    closed = card.evaluate(pose)
    page.emulate_media(reduced_motion="reduce")
    page.reload()
    resting = card.evaluate(pose)
    assert resting != closed
    page.emulate_media(reduced_motion="no-preference")
    page.reload()
    card.evaluate("(card) => card.scrollIntoView()")
    page.wait_for_function(
        f"([card, resting]) => ({pose})(card) === resting", arg=[card.element_handle(), resting]
    )


def test_sound_and_voice_follow_settings_that_outlast_the_page(watched, still):
    sam = watched(turn=1)
    choose(sam, sound=False, voice=True)
    load(sam, sam.page.url)
    sam.page.tap("#heading")
    others_move(still, sam, "B uno", "B red-3")
    assert (felt(sam, "tones"), felt(sam, "words"), felt(sam, "buzzes")) == ([], ["Uno!"], [])
    choose(sam, sound=True)
    others_move(still, sam, "C red-1")
    assert felt(sam, "tones")
    assert felt(sam, "buzzes")


def test_the_screen_stays_awake_until_the_round_is_won(watched):
    sam = watched(["red-1", "blue-2"])
    with next_frame(sam):
        sam.card("red-1").tap()
    assert felt(sam, "locks") == ["held", "released"]
    assert "confetti" in felt(sam, "effects")


def test_a_message_is_a_bubble_on_its_seat_and_a_mark_on_the_chat(visit, still):
    priya, sam = PlainPlayer(still.url), visit(PHONE, still.url)
    code = priya.post("/tables", name="Priya", mode="normal", private="1", turn_seconds=0).code
    sam.context.request.post("/join", form={"code": code, "name": "Sam"})
    priya.post(f"/t/{code}/start")
    load(sam, f"/t/{code}")
    priya.post(f"/t/{code}/chat", text="Good luck")
    sam.expect(".seat").to_have_attribute("data-ui-says", "Good luck")
    sam.expect(".icon.chat[data-ui-unread]").to_be_visible()
    sam.open("chat")
    sam.expect("[data-ui-unread]").to_have_count(0)
