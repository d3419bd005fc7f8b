"""Who may say what, and how much is kept."""

from tests.support.night import Night
from uno.table import commands as cmd
from uno.table.telling.chat import PHRASES


def said(night):
    return [line.text or PHRASES[line.phrase] for line in night.table.chat]


def test_a_public_table_has_phrases_only_whatever_the_host_does():
    night = Night().do(cmd.AllowFreeText("A", True))
    assert night.refusal(cmd.Say("A", text="hi")) == "Public tables have quick phrases only."
    assert said(night.do(cmd.Say("B", 0, "smuggled"))) == [PHRASES[0]]


def test_the_host_of_a_private_table_can_turn_typing_off_in_mid_round():
    night = Night(private=True).deal().do(cmd.Say("B", text="hi"), cmd.AllowFreeText("A", False))
    assert "turned typed messages off" in night.refusal(cmd.Say("B", text="hello?"))
    assert said(night.do(cmd.Say("B", 1))) == ["hi", PHRASES[1]]


def test_an_empty_line_an_unknown_phrase_and_a_stranger_are_refused():
    night = Night(private=True)
    assert night.refusal(cmd.Say("A")) == "Type a message first."
    assert night.refusal(cmd.Say("Z", 0)) == "You are not at this table."
    for phrase in (-1, len(PHRASES)):
        assert "not one of the quick phrases" in night.refusal(cmd.Say("A", phrase))


def test_the_last_twenty_lines_are_kept():
    night = Night(private=True).do(*(cmd.Say("A", text=str(n)) for n in range(25)))
    assert said(night) == [str(n) for n in range(5, 25)]


def test_what_was_typed_in_private_is_gone_when_the_table_turns_public():
    night = Night(private=True).do(cmd.Say("A", text="my address"), cmd.Say("B", 2))
    assert said(night.do(cmd.Configure("A", private=False))) == [PHRASES[2]]
