"""Every kind of event is told to its player, its target and a bystander, in every mode."""

import pytest

from tests.support.night import Night
from tests.support.scenes import POSSIBLE, SCENES
from tests.support.screens import screen, story, texts
from uno.engine.history import Kind
from uno.engine.rules import Mode, rules_for
from uno.table import commands as cmd
from uno.table.model import Person
from uno.web.render.jinja import renderer_for

CASES = [
    pytest.param(it, mode, id=f"{mode}: {it.moves or 'the deal'}")
    for it in SCENES
    for mode in it.modes
]


def told(page):
    """A win follows the story, as the headline. The seal beside the deal is left out."""
    lines = [it.partition(" · seal ")[0] for it in texts(page, "#story li")]
    return lines + texts(page, ".round-end #status strong")


@pytest.mark.parametrize(("scene", "mode"), CASES)
def test_an_event_is_told_with_the_right_names_and_no_hidden_card(scene, mode):
    night = scene.played(mode)
    at, labels = night.table.round.position, renderer_for("en").labels
    unseen = {card.face for pile in (*at.hands, at.draw_pile) for card in pile}
    unseen -= {*night.table.round.memory.played, *(card.face for card in at.discards)}
    unseen = {it for it in unseen if it.is_number and it.name != "red-5"}
    assert unseen

    watched = scene.c.replace("you face the", "C faces the").replace("you face", "C faces")
    for player, expected in zip("ABCW", (scene.a, scene.b, scene.c, watched), strict=True):
        if expected is None:
            continue
        page, lines = screen(night, player), expected.split(" | ")
        assert told(page)[-len(lines) :] == lines
        html = str(page.select_one("#story"))
        assert not [it for it in unseen if it.name in html or labels.cards[it] in html]


@pytest.mark.parametrize("mode", Mode)
def test_the_scenes_cover_every_kind_of_event_and_every_action_card(mode):
    notes = []
    for scene in (it for it in SCENES if mode in it.modes):
        checked = scene.played(mode).table.story[-len(scene.c.split(" | ")) :]
        notes += [note for line in checked for note in line]
    assert {it.kind for it in notes} == POSSIBLE[mode]
    deck = rules_for(mode).deck
    action_cards = {it.symbol for it in (*deck.light, *deck.dark) if not it.is_number}
    assert action_cards <= {it.faces[0].symbol for it in notes if it.kind is Kind.PLAYED}


def test_every_kind_is_possible_in_some_mode():
    assert set().union(*POSSIBLE.values()) == set(Kind)


def test_between_two_players_a_reverse_is_told_as_the_skip_that_it_is():
    night = Night("AB").deal("red-reverse blue-1 blue-2", "blue-3").play("A red-reverse")
    assert story(night, "B")[-1] == "A played red Reverse: play changed direction, you were skipped"


def test_a_name_stays_text():
    name = "<i>%(num)d"
    night = Night("A").do(cmd.Join(Person("B", name))).deal("red-draw2 red-1 red-2", "blue-1")
    page = screen(night.play("A red-draw2"), "A")
    assert texts(page, "#story li") == [f"You played red +2 on {name}: {name} took 2"]
