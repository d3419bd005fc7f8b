"""Reactions pop for a moment, from people and now and then from bots."""

from tests.support.night import REDS, SPARE, Night
from tests.support.screens import screen
from uno.table import commands as cmd
from uno.table.avatars import Reaction
from uno.table.deadlines import due_at
from uno.table.telling.reactions import FRESH_SECONDS


def showing(night):
    return [(it.member, it.reaction) for it in night.view("A").reactions]


def test_each_member_shows_their_latest_for_a_few_seconds():
    night = Night().do(cmd.React("A", Reaction.WOW), cmd.React("B", Reaction.CRY))
    night.wait(1).do(cmd.React("A", Reaction.COOL))
    assert showing(night) == [(2, Reaction.CRY), (1, Reaction.COOL)]
    assert showing(night.wait(FRESH_SECONDS - 1)) == [(1, Reaction.COOL)]
    assert showing(night.wait(1)) == []


def test_the_same_reaction_again_is_a_new_element_so_it_pops_again():
    night, ids = Night().deal(), set()
    for pause in (1, FRESH_SECONDS, 0):
        night.do(cmd.React("B", Reaction.WOW))
        ids.add(screen(night, "A").select_one("#s1 .reaction")["id"])
        night.wait(pause)
    assert len(ids) == 3


def test_a_reaction_buys_no_time_and_spoils_no_form():
    night = Night(turn_seconds=30).deal(REDS, REDS, REDS)
    due, form = due_at(night.table), night.move("A red-1")
    assert due_at(night.wait(10).do(cmd.React("A", Reaction.WOW)).table) == due
    assert (night.do(form).turn, night.table.chat) == ("B", ())


def reactions_to(play):
    for seed in range(30):
        night = Night("A", bots=2, seed=seed).deal(f"{play.split()[0]} {SPARE}", SPARE, SPARE)
        yield showing(night.play(f"A {play}"))


def test_a_bot_reacts_now_and_then_to_what_is_done_to_it():
    shown = [it for each in reactions_to("wild-draw4 red") for it in each]
    assert 5 < len(shown) < 25
    assert set(shown) == {(2, it) for it in (Reaction.CRY, Reaction.ANGRY, Reaction.WOW)}


def test_a_bot_lets_small_things_pass():
    assert not any([*reactions_to("red-1"), *reactions_to("red-draw2")])


def test_nobody_reacts_for_a_person():
    for seed in range(10):
        night = Night("AB", bots=1, seed=seed).deal(f"wild-draw4 {SPARE}", SPARE, SPARE)
        assert showing(night.vanish("B").play("A wild-draw4 red")) == []
