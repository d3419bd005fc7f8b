"""One screen and a roomful of phones."""

import pytest

from e2e.support import staging, tour
from e2e.support.hands_on import load, others_move, sit
from e2e.support.layout import LONG_NAMES, SHARED_SCREEN, faults, settle
from e2e.support.senses import RECORD, felt
from e2e.support.server import Server
from e2e.support.visitor import MY_MOVE, OVER, PHONE, TV, play_together

SHORT_HANDS = ["red-1 red-2", "red-3 blue-3 blue-4", "red-4 green-4 green-6", "red-6 yellow-6 wild"]


def test_a_partners_match_on_one_screen_and_four_phones_goes_through_a_restart(visit, tmp_path):
    with Server(tmp_path) as server:
        tv = visit(TV, server.url)
        tv.page.goto("/")
        tv.press("Play on a TV")
        tv.expect("#status").to_have_text("The first to join is the host")
        tv.page.evaluate("window.neverReloaded = true")
        link = f"/t/{tv.page.inner_text('.code')}"
        names = ["Ann", "Bo", "Cy", "Di"]
        ann, bo, cy, _ = phones = [visit(PHONE, server.url).join(link, it) for it in names]
        tv.expect(".member b").to_have_text(names)

        ann.page.get_by_role("link", name="Settings").click()
        ann.page.check('[value="partners"]')
        ann.page.fill('[name="target_score"]', "100")
        ann.page.click("button.main")
        ann.open("seats")
        ann.press("Move Bo down from place 2")
        tv.expect(".member b").to_have_text(["Ann", "Cy", "Bo", "Di"])
        ann.press("Close")
        cy.press("Only my hand")
        ann.press("Deal")
        tv.expect(".seat .team").to_have_text(["A", "B", "A", "B"])
        ann.expect(".seat.partner b").to_have_text("Bo")
        cy.expect(".seat >> nth=0").to_be_hidden()

        for _ in range(3):
            wait_for_a_turn(phones).move()
        on_turn = wait_for_a_turn(phones)
        held = on_turn.hand()
        server.kill()
        tv.expect("#banner").to_have_text("Reconnecting…")
        server.start()
        for it in (tv, *phones):
            it.expect("#banner").to_be_empty()
        assert on_turn.hand() == held
        on_turn.move()
        tv.expect("#stage [data-card]:not(#was)").to_have_count(1)

        # Short hands with the lead for Ann, so that two rounds are enough.
        for ending in ("Ann and Bo win", "Ann and Bo win the match"):
            staging.arrange(server, tv.code, SHORT_HANDS, rules=["partners"])
            ann.context.request.get(link)
            for phone, hand in zip((ann, cy, bo, phones[3]), SHORT_HANDS, strict=True):
                phone.expect("#cards button").to_have_count(len(hand.split()))
            play_together(*phones)
            tv.expect(f"{OVER} strong").to_have_text(ending)
            if not ending.endswith("match"):
                bo.expect("#status strong").to_have_text("You and Ann win!")
                ann.press("Next round")
                tv.expect(".ring").to_be_visible()
        tv.expect('.podium [data-place="1"] b').to_have_text(["Ann", "Bo"])
        assert tv.page.evaluate("window.neverReloaded")
        for it in (tv, *phones):
            it.problems = [problem for problem in it.problems if "net::ERR_" not in problem]
    assert server.errors() == []


def wait_for_a_turn(phones):
    for _ in range(400):
        if on_turn := next((it for it in phones if it.has(MY_MOVE)), None):
            return on_turn
        phones[0].page.wait_for_timeout(50)
    raise AssertionError("nobody was offered a move")


@pytest.mark.parametrize(
    ("names", "mode", "language"),
    [
        (tour.NAMES[:4], "normal", "en"),
        (LONG_NAMES, "no_mercy", "de"),
        (LONG_NAMES[:8], "flip", "pt"),
    ],
    ids=["four", "ten", "eight"],
)
def test_every_scene_fits_in_large_type(visit, still, names, mode, language):
    tv, found = visit(TV, still.url, locale=language), []
    for scene in tour.shared_screen(still, tv, names, mode):
        settle(tv)
        found += [f"{scene}: {it}" for it in faults(tv, SHARED_SCREEN)]
    assert found == []


@pytest.mark.motion
def test_the_screen_stays_awake_and_carries_the_moments_that_a_hand_leaves_to_it(visit, still):
    sam, tv = visit(PHONE, still.url), visit(TV, still.url)
    for it in (sam, tv):
        it.page.add_init_script(RECORD)
    hands = ["red-1 red-2", "red-skip-everyone red-3 red-4", "red-6 red-7"]
    sit(still, sam, hands, "no_mercy", turn=1)
    sam.open("menu")
    sam.page.get_by_role("link", name="One room").click()
    sam.press("Show only my hand")
    sam.expect(".hand-only").to_be_visible()
    sam.page.tap("#heading")
    load(tv.be_the_screen(sam.code), f"/t/{sam.code}")
    tv.page.keyboard.press("a")
    tv.expect("#muted").to_be_hidden()
    assert felt(tv, "locks") == ["held"]

    others_move(still, tv, "B red-skip-everyone")
    tv.expect("#story li >> nth=-1").to_contain_text("everyone else was skipped")
    sam.expect("#story li >> nth=-1").to_contain_text("everyone else was skipped")
    assert felt(tv, "effects").count("bar") == 2
    assert felt(tv, "tones")
    assert (felt(sam, "effects"), felt(sam, "tones")) == ([], [])

    sam.context.request.post(f"/t/{sam.code}/chat", form={"reaction": "wow"})
    tv.expect("#s0 .reaction").to_be_attached()
    sam.context.request.post(f"/t/{sam.code}/chat", form={"phrase": 1})
    tv.expect("#s0").to_have_attribute("data-ui-says", "Ouch!")


def test_with_scripts_off_the_screen_follows_the_table_by_itself(visit, still):
    sam = sit(still, visit(PHONE, still.url), ["red-1", "blue-2"])
    tv = visit(TV, still.url, java_script_enabled=False).be_the_screen(sam.code)
    sam.move()
    tv.expect(OVER).to_contain_text("wins")
