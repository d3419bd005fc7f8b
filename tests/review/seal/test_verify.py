"""`uno verify`: real records pass, and changed ones and other files get a reason."""

import json
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.whole_rounds import played_out, record_text
from uno.cli import main
from uno.engine.cards import FACES
from uno.engine.decks import MERCILESS, TWO_SIDED
from uno.engine.rules import Mode
from uno.engine.shuffling import seal_of
from uno.review.seal.record_file import LARGEST_BYTES

HERE = Path(__file__).parent
SAMPLE = (HERE / "flip.json").read_text()
"""Written in format 1, and never made again: people keep their records."""
EVENTFUL = {Mode.NORMAL: 27, Mode.NO_MERCY: 40, Mode.FLIP: 48}
"""Seeds of short rounds with a reshuffle and a leaver."""
SIDES = {Mode.NO_MERCY: [MERCILESS.light], Mode.FLIP: [TWO_SIDED.light, TWO_SIDED.dark]}


@cache
def eventful(mode):
    return record_text(played_out(EVENTFUL[mode], mode))


def run(path):
    """With settings that would stop any command that read them."""
    env = {"DATABASE_URL": "nonsense", "PORT": "nonsense"}
    return CliRunner().invoke(main, ["verify", str(path)], env=env, catch_exceptions=False)


@pytest.fixture
def verify(tmp_path):
    def verify(content):
        text = json.dumps(content) if isinstance(content, dict) else content
        (tmp_path / "record.json").write_bytes(text.encode() if isinstance(text, str) else text)
        return run(tmp_path / "record.json")

    return verify


@pytest.fixture
def reason(verify):
    def reason(content):
        result = verify(content)
        assert (result.exit_code, result.stdout) == (1, "")
        return result.stderr

    return reason


@pytest.fixture
def record():
    return json.loads(SAMPLE)


def with_events(record, events):
    """Numbered afresh, as someone would who meant to hide the change."""
    return record | {"events": [it | {"number": n} for n, it in enumerate(events, start=1)]}


def test_it_says_what_the_docs_say_it_does(verify, record):
    result = verify(SAMPLE)
    assert result.exit_code == 0
    assert record["seal"] in result.output
    assert result.output in (HERE.parents[2] / "docs/shuffle.md").read_text()


@pytest.mark.parametrize("mode", [Mode.NO_MERCY, Mode.FLIP])
def test_any_one_changed_card_fails(verify, mode):
    text = eventful(mode)
    assert verify(text).exit_code == 0
    holders = set()
    for found in re.finditer(r'(?<=["/])[a-z0-9-]+(?=["/])', text):
        if face := FACES.get(found[0]):
            # The nearest other face of its side, which is the likeliest to be legal too.
            side = next(list(dict.fromkeys(it)) for it in SIDES[mode] if face in it)
            changed = text[: found.start()] + side[side.index(face) - 1].name + text[found.end() :]
            result = verify(changed)
            assert (result.exit_code, "does not check out" in result.output) == (1, True), found
            holders.add(text[: found.start()].rpartition('"event": "')[2].partition('"')[0])
    sheds = {"Shed"} if mode is Mode.NO_MERCY else set()
    assert holders == {"Dealt", "Played", "Drew", "Reshuffled", "Left"} | sheds


@pytest.mark.parametrize("kind", ["Dealt", "Reshuffled", "Left"])
def test_the_right_cards_in_another_order_fail(reason, record, kind):
    event = next(it for it in record["events"] if it["event"] == kind)
    event["draw_pile" if kind == "Dealt" else "cards"].reverse()
    assert f"Event {event['number']} ({kind}) has " in reason(record)


def test_another_seed_or_seal_fails(reason, record):
    other = "0" * 64
    assert "does not fit the seal" in reason(record | {"seed": other})
    assert "does not fit the seal" in reason(record | {"seal": other})
    assert "Event 1 (Dealt)" in reason(record | {"seed": other, "seal": seal_of(other)})
    assert "missing" in reason(record | {"seed": None})
    assert "seed is not 64 hex digits" in reason(record | {"seed": record["seed"][2:]})


def test_a_round_with_no_seal_is_said_to_have_none(reason, record):
    assert "This round has no seal" in reason(record | {"seed": None, "seal": None})


def test_an_event_of_any_kind_dropped_repeated_or_cut_off_fails(verify, record):
    events = record["events"]
    assert verify(with_events(record, events)).exit_code == 0
    first = {it["event"]: at for at, it in reversed(list(enumerate(events)))}
    for at in {*first.values(), *range(0, len(events), 10)}:
        event = events[at]
        dropped, repeated = events[:at] + events[at + 1 :], events[: at + 1] + events[at:]
        assert verify(record | {"events": dropped}).exit_code == 1
        assert verify(record | {"events": events[:at]}).exit_code == 1
        # A round could really have gone without a call or a timeout, or had one more of them.
        if event["event"] not in ("Called", "TimedOut"):
            assert verify(with_events(record, dropped)).exit_code == 1, event
            assert verify(with_events(record, repeated)).exit_code == 1, event


def test_the_ending_must_be_the_one_that_the_record_claims(verify, reason, record):
    timed = json.loads(record_text(played_out(0, most_moves=3)))
    assert (timed["out_of_time"], verify(timed).exit_code) == (True, 0)
    assert "how the round ended" in reason(timed | {"out_of_time": False})
    assert "how the round ended" in reason(record | {"out_of_time": True})
    assert "stop before the round is over" in reason(timed | {"events": timed["events"][:-1]})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "reads only format 1"),
        ({"mode": "chess"}, "value for mode"),
        ({"mode": "normal", "house_rules": []}, "Event 1 (Dealt)"),
        ({"house_rules": ["seven_zero"]}, "not offered"),
        ({"names": ["Ann"]}, "one name for each hand"),
        ({"events": 3}, "not a list"),
        ({"events": [[]]}, "Event 1 is of no known kind"),
    ],
)
def test_a_wrong_heading_is_named(reason, record, change, words):
    assert words in reason(record | change)


@pytest.mark.parametrize("value", [None, -1, 9999, 2.5, "\x1b[2J", [[]], {"a": 1}])
def test_a_wrong_value_in_any_field_gets_a_reason_that_does_not_quote_it(verify, reason, value):
    record = json.loads(eventful(Mode.NO_MERCY))
    for event in {it["event"]: it for it in reversed(record["events"])}.values():
        for field, right in event.items():
            event[field] = value
            assert "\\x1b" not in repr(reason(record)), (event, field)
            event[field] = right
    assert verify(record).exit_code == 0


@pytest.mark.parametrize(
    ("content", "words"),
    [
        pytest.param(b"", "It is empty", id="empty"),
        pytest.param(b"\x89PNG\r\n\x1a\n\xff", "not text", id="binary"),
        pytest.param("\n<!DOCTYPE html><html>", "saved web page", id="page"),
        pytest.param("hello", "not JSON", id="text"),
        pytest.param(SAMPLE[:5000], "cut short", id="cut"),
        pytest.param("[1]", "not an object", id="list"),
        pytest.param('{"name": "UNO"}', 'lacks a "format"', id="other"),
        pytest.param("[" * 200_000, "nested too deeply", id="deep"),
        pytest.param("9" * 5000, "too long a number", id="number"),
    ],
)
def test_a_file_that_is_no_record_is_told_apart(reason, content, words):
    message = reason(content)
    assert ("is not a round's record" in message, words in message) == (True, True)


def test_so_are_a_missing_file_a_folder_and_a_huge_file(tmp_path):
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(LARGEST_BYTES + 1)
    for name, words in {"gone": "No such file", ".": "is a folder", "huge": "over 32 MB"}.items():
        result = run(tmp_path / name)
        assert (result.exit_code, words in result.stderr) == (1, True)


def test_a_record_passes_however_it_was_saved(verify, record):
    ways = [
        *(SAMPLE.encode(it) for it in ("utf-8-sig", "utf-16", "utf-16-be")),
        SAMPLE.replace("\n", "\r\n"),
        json.dumps(record, indent="\t", sort_keys=True),
        record | {"seed": record["seed"].upper(), "seal": record["seal"].upper()},
        record | {"names": [f"\x1b[2J{it}\ud800" for it in record["names"]]},
    ]
    assert {verify(it).output for it in ways} == {verify(SAMPLE).output}


def test_the_docs_are_enough_to_check_a_record_in_another_language(tmp_path):
    texts = [*map(eventful, Mode), *(record_text(played_out(it)) for it in range(12))]
    moved = "Drew Played Shed Reshuffled Left KnockedOut Flipped Swapped Reversed Rotated"
    assert set(moved.split()) <= set(re.findall(r'"event": "(\w+)"', "".join(texts)))
    files = [tmp_path / f"{it}.json" for it in range(len(texts) + 1)]
    for file, text in zip(files, [*texts, SAMPLE.replace('"red-1/', '"red-2/', 1)], strict=True):
        file.write_text(text)
    command = ["perl", HERE / "check_record.pl", *files]
    perl = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (perl.stdout, perl.stderr[:12]) == ("ok\n" * len(texts), "Event 1 has ")
