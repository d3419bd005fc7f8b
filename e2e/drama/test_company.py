"""Faces, reactions, being ready and the pace, between two people."""

import pytest

from e2e.support import staging
from e2e.support.hands_on import load
from e2e.support.visitor import PHONE
from uno.table.model import Pace


@pytest.fixture
def priya(visit, still, sam):
    """The host of a waiting room that Sam has joined."""
    host = visit(url=still.url)
    form = {"name": "Priya", "mode": "normal", "private": "1", "turn_seconds": 0}
    load(host, host.context.request.post("/tables", form=form).url)
    sam.context.request.post("/join", form={"code": host.code, "name": "Sam"})
    load(sam, host.page.url)
    return host


def test_a_tap_changes_my_face_for_everyone_and_it_follows_me_to_my_seat(sam, priya):
    face = sam.page.get_attribute("#my-face button", "value")
    sam.page.tap("#my-face button")
    priya.expect(f'#roster #m2 [data-avatar="{face}"]').to_be_visible()
    priya.press("Deal")
    priya.expect(f'.seat [data-avatar="{face}"]').to_be_visible()
    sam.expect(f'#my-seat [data-avatar="{face}"]').to_be_visible()
    sam.expect("#my-seat").to_have_text("Sam")


def test_one_tap_pops_a_reaction_from_my_seat(sam, priya):
    priya.press("Deal")
    sam.expect("#my-seat").to_be_visible()
    sam.page.tap('#react [value="laugh"]')
    priya.expect('.seat [data-reaction="laugh"]').to_be_visible()
    sam.expect('#my-seat [data-reaction="laugh"]').to_be_attached()
    priya.expect(".seat .reaction").to_be_hidden()


def test_a_reaction_and_readiness_work_with_scripts_off(visit, still, sam, priya):
    cookies = sam.context.storage_state()
    plain = visit(url=still.url, java_script_enabled=False, storage_state=cookies)
    plain.page.goto(sam.page.url)
    plain.page.click('#react [value="wow"]')
    priya.expect('#roster [data-reaction="wow"]').to_be_attached()
    plain.page.click("#ready-form button")
    priya.expect("#status").to_have_text("Everyone is ready")


def test_a_short_phone_has_the_reactions_with_the_chat(sam, priya):
    sam.page.set_viewport_size(PHONE["viewport"])
    sam.expect("#react").to_be_hidden()
    sam.open("chat")
    sam.page.tap('#react [value="cool"]')
    priya.expect('#roster [data-reaction="cool"]').to_be_attached()


def test_the_host_changes_the_pace_during_a_round_and_the_others_are_told(still, sam, priya):
    priya.press("Deal")
    priya.expect("#my-seat").to_be_visible()
    priya.open("menu")
    priya.press("Fast")
    priya.expect('#pace [aria-pressed="true"]').to_have_text("Fast")
    sam.expect("#news").to_contain_text("Priya set the pace: Fast.")
    assert staging.stored(still, sam.code).options.pace is Pace.FAST
