"""Each big moment has its own motion and sound, scaled to the damage, and blocks nothing."""

import pytest

from e2e.support.film import hold_time, receive
from e2e.support.hands_on import next_frame, others_move, sit
from e2e.support.moments import MOMENTS, set_up
from e2e.support.senses import felt

pytestmark = pytest.mark.motion

_SEEN = """(selector) => [...document.querySelectorAll(selector)]
  .filter((it) => getComputedStyle(it).opacity > 0.5).length"""
_ANIMATED = """() => document.getAnimations()
  .filter((it) => !(it instanceof CSSTransition))
  .filter((it) => !/^(drain|throb|hold|tell)/.test(it.animationName))
  .flatMap((it) => it.effect.getKeyframes().flatMap(Object.keys))"""
_NOT_PROPERTIES = {"offset", "computedOffset", "easing", "composite"}


def test_each_moment_has_its_own_motion_and_sound(sam, still):
    heard = {}
    for name, moment in MOMENTS.items():
        set_up(still, sam, moment)
        sam.page.tap("#heading")
        felt(sam, "effects"), felt(sam, "tones")
        others_move(still, sam, moment.move)
        moving = set(sam.page.evaluate(_ANIMATED)) - _NOT_PROPERTIES
        assert moving <= {"transform", "translate", "opacity"}, name
        sam.page.wait_for_function("(name) => felt.effects.includes(name)", arg=moment.motion)
        heard[name] = tuple(felt(sam, "tones"))
    assert all(heard.values())
    assert len(set(heard.values())) == len(MOMENTS)


def test_a_back_flies_for_each_card_and_the_cards_show_as_they_arrive(sam, still):
    set_up(still, sam, MOMENTS["+4"])
    hold_time(sam)
    receive(still, sam, MOMENTS["+4"].move)
    sam.page.evaluate("wind(400)")
    sam.expect("#props .back").to_have_count(4)
    sam.expect("#cards .new").to_have_count(4)
    assert sam.page.evaluate(_SEEN, "#cards .new") == 0
    sam.page.evaluate("wind(320)")
    assert sam.page.evaluate(_SEEN, "#cards .new") == 1
    sam.page.evaluate("wind(2000)")
    assert sam.page.evaluate(_SEEN, "#cards .new") == 4
    sam.expect("#props .back").to_have_count(0)


def test_a_bigger_hit_is_a_bigger_blow_and_a_longer_sound(sam, still):
    blows = []
    for name in ("+2", "+10"):
        set_up(still, sam, MOMENTS[name])
        sam.page.tap("#heading")
        felt(sam, "tones")
        others_move(still, sam, MOMENTS[name].move)
        force = sam.page.locator('[data-ui-fx="blow"]').get_attribute("style")
        blows.append((int(force.split("--force:")[1].split(";")[0]), len(felt(sam, "tones"))))
    (small, short), (big, long) = blows
    assert (small, big) == (2, 10)
    assert short < long


def test_a_flip_card_is_seen_to_land_before_the_table_turns_over(sam, still):
    set_up(still, sam, MOMENTS["flip"])
    light = sam.hand()
    hold_time(sam)
    receive(still, sam, MOMENTS["flip"].move)
    sam.expect('#props [data-card="red-flip"]').to_be_attached()
    assert sam.hand() == light
    sam.page.evaluate("wind(500)")
    assert sam.hand() != light


def test_a_card_can_be_played_while_a_blow_is_still_landing(sam, still):
    sit(still, sam, ["red-2 blue-1 blue-2", "red-draw2 blue-3", "red-1 blue-4"], turn=1)
    hold_time(sam)
    receive(still, sam, "B red-draw2")
    sam.expect('[data-ui-fx="blow"]').to_be_attached()
    with next_frame(sam):
        sam.card("red-2").tap()
    sam.expect("#discard [data-card=red-2]").to_be_attached()


def test_a_backlog_is_told_but_not_acted_out(sam, still):
    reds = "red-1 red-2 red-3 red-4 red-6 red-8"
    sit(still, sam, [reds] * 3)
    felt(sam, "effects")
    others_move(still, sam, *(f"{seat} red-{number}" for number in "123" for seat in "ABC"))
    sam.expect("#story li >> nth=-1").to_contain_text("red 3")
    assert felt(sam, "effects") == []
