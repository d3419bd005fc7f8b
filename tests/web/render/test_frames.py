"""Over random play in every mode: the buttons, the secrets, and frames adding up to the page."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from werkzeug.datastructures import MultiDict

from tests.support.browser import Reply
from tests.support.night import Night
from tests.support.positions import random_mix, random_walk, reshuffle_hidden
from tests.support.tables import ask, gather
from uno.engine.actions import CatchUno, Play, TurnAction
from uno.engine.legal import legal_actions
from uno.engine.rules import Mode, rules_for
from uno.engine.teams import PARTNER_RULES
from uno.table import commands as cmd
from uno.web.http.forms import Form
from uno.web.render.frames import FrameDiffer, lay_out
from uno.web.render.jinja import renderer_for
from uno.web.render.polled_frames import SEPARATOR, PollDiffer

modes = pytest.mark.parametrize("mode", list(Mode))


def reader():
    return FrameDiffer(renderer_for("en"), "http://localhost")


def frame(reading, table, player):
    return reading.frame(table, table.viewer(player), 0)


def walk(mode, seed, most):
    """Tables with a random round at them. A, C and D are seated, and W watches.

    An odd seed brings a random mix of house rules.
    """
    table = Night("ABCD", mode=mode).do(cmd.Leave("B")).deal().join("W").table
    mix = random_mix(mode, Random(seed)) if seed % 2 else ()
    for state, _ in islice(random_walk(rules_for(mode, mix), 3, seed), most):
        yield replace(table, round=state)


def posts(html):
    """The action that each enabled button posts, with its prompt."""
    forms = [Form(MultiDict(it)) for it in Reply(200, {}, html).buttons()]
    return {(form.action(), form.prompt()) for form in forms}


def with_member_ids(table, action):
    if isinstance(action, Play | CatchUno) and action.target is not None:
        return replace(action, target=table.lineup[action.target].member)
    return action


@modes
def test_the_enabled_buttons_are_exactly_the_legal_actions(mode):
    seen = set()
    for table in (table for seed in range(1, 13) for table in walk(mode, seed, 400)):
        state = table.round
        for seat, player in enumerate("ACD"):
            legal = legal_actions(state, seat)
            # Each mix of kinds of action is rendered once, since parsing is slow.
            mix = {
                (type(it), *(bool(getattr(it, x, 0)) for x in ("color", "target"))) for it in legal
            }
            if (kind := (seat, type(state.phase), state.position.dark, frozenset(mix))) in seen:
                continue
            seen.add(kind)
            html = frame(reader(), table, player)
            assert posts(html) == {
                (with_member_ids(table, it), state.prompt if isinstance(it, TurnAction) else None)
                for it in legal
            }
            held = [card.face.name for card in state.position.hands[seat]]
            assert sorted(Reply(200, {}, html).hand()) == sorted(held)
            assert not posts(frame(reader(), replace(table, paused_at=1), player))
            assert not posts(frame(reader(), table, "W"))
    assert len(seen) > 20


@modes
def test_no_frame_depends_on_a_card_that_its_reader_cannot_see(mode):
    rng = Random(0)
    for seed in (1, 2, 3, 4, 5):
        readers = {player: (reader(), reader()) for player in "ACDW"}
        for table in walk(mode, seed, 150):
            for seat, player in zip([0, 1, 2, None], "ACDW", strict=True):
                twin = replace(table, round=reshuffle_hidden(table.round, seat, rng))
                real, other = readers[player]
                assert frame(real, table, player) == frame(other, twin, player)
                assert frame(reader(), table, player) == frame(reader(), twin, player)


@modes
@pytest.mark.parametrize("rule", PARTNER_RULES)
def test_partners_and_a_shared_screen_are_shown_no_hand_but_an_open_partners(mode, rule):
    rng, people = Random(0), "ABCDEF"
    night = Night(people, mode=mode, house_rules=(rule,)).do(cmd.ShowHandOnly("B", True))
    dealt = night.deal().watch("W").switch_on().table
    rules = rules_for(mode, [*random_mix(mode, rng), rule])
    for state, _ in islice(random_walk(rules, 6, 1), 0, 120, 2):
        table = replace(dealt, round=state)
        for seat, viewer in [(0, "A"), (1, "B"), (5, "F"), (None, "W"), (None, "tv")]:
            twin = replace(table, round=reshuffle_hidden(state, seat, rng))
            assert frame(reader(), table, viewer) == frame(reader(), twin, viewer)
    strip = Reply(200, {}, frame(reader(), dealt, "A")).soup.select("#partner-hand [data-card]")
    partners = [it.face.name for it in dealt.round.position.hands[3]] if rules.open_partners else []
    assert sorted(it["data-card"] for it in strip) == sorted(partners)


@modes
def test_a_reader_that_skips_moves_still_ends_up_with_a_whole_frames_regions(mode):
    for seed in (1, 2, 3):
        readers = {player: (reader(), {}) for player in "AW"}
        for number, table in enumerate(walk(mode, seed, 300)):
            if number % 20 > 12 or not table.running:  # A slow reader misses moves.
                continue
            for player, (reading, page) in readers.items():
                member, now = table.person(player), 2000 * (number % 2)
                whole, sent = (it.regions(table, member, now) for it in (reader(), reading))
                if "stage" in sent:  # It replaces everything on it.
                    for name in page.keys() - whole.keys():
                        del page[name]
                page.update(sent)
                stage = whole.pop("stage")
                assert whole.items() <= page.items()
                assert all(
                    html in stage for it, html in page.items() if it not in {*whole, "stage"}
                )


@modes
def test_polls_that_go_to_any_process_or_get_lost_bring_each_change_and_nothing_else(mode):
    rng, drawing = Random(0), renderer_for("en")
    processes, has, page = [PollDiffer(drawing) for _ in range(3)], "", {}
    for table in walk(mode, 1, 200):
        layout = lay_out(table, table.person("A"), "http://localhost", 0, None)
        polled = rng.choice(processes).frame(layout, has.split(SEPARATOR))
        if rng.random() < 0.2:
            continue
        wanted = {
            name: drawing.region(it) for name, it in (layout.on_stage | layout.around).items()
        }
        if page.get("stage") == layout.stage:
            assert polled.html == "".join(it for name, it in wanted.items() if it != page[name])
        else:
            assert all(wanted[name] in polled.html for name in layout.on_stage)
        has, page = polled.fingerprints, wanted | {"stage": layout.stage}


@modes
async def test_no_page_or_refusal_depends_on_a_card_that_its_reader_cannot_see(process, mode):
    code, *browsers = await gather(process, 3, deal=True, mode=mode)
    browsers.append(process.browser())
    await browsers[-1].join(code)
    room, rng = await process.service.tables.find(code), Random(0)
    for state, _ in islice(random_walk(rules_for(mode), 3, 1), 0, 48, 12):
        for seat, browser in zip([0, 1, 2, None], browsers, strict=True):
            seen = []
            for version in (state, reshuffle_hidden(state, seat, rng)):
                room.table = replace(room.table, round=version)
                replies = [
                    await browser.page(code),
                    await browser.get(f"/t/{code}/poll"),
                    await browser.post(f"/t/{code}/actions", action="play", card="red-3", prompt=0),
                ]
                assert [it.status // 100 for it in replies] == [2, 2, 4]
                seen.append([it.unstamped.text for it in replies])
            assert seen[0] == seen[1]


@modes
async def test_a_page_that_follows_its_stream_ends_up_as_a_fresh_page(process, mode):
    code, ann, bo, cy = await gather(process, 3, mode=mode, private=1)
    page, rng = (await bo.page(code)).unstamped.soup, Random(1)

    async def follow():
        version, sent = (await process.table(code)).version, 0
        while sent < version and int(page.body["data-version"]) < version:
            frame = await stream.frame()
            sent = page.body["data-version"] = int(frame.headers["id"])
            for region in frame.soup.find_all(recursive=False):
                (old,) = page.find_all(id=region["id"])
                old.replace_with(region)

    async def compare():
        await follow()
        fresh = (await bo.page(code)).unstamped.soup
        regions = (await bo.get(f"/t/{code}/poll")).soup.find_all(recursive=False)
        for name in (region["id"] for region in regions):
            assert page.find(id=name) == fresh.find(id=name)

    async def play(moves):
        for _ in range(moves):
            who = (ann, bo, cy)[(await process.table(code)).round.position.turn]
            if buttons := (await who.get(f"/t/{code}/poll")).buttons():
                await ask(who, code, "actions", **rng.choice(buttons))
                await follow()
        await compare()

    async with bo.stream(code) as stream:
        await ask(ann, code, "start")
        await play(10)
        await ask(cy, code, "chat", text="hello")
        await ask(ann, code, "pause")
        await process.browser().join(code)
        await compare()
        await ask(ann, code, "resume")
        await ask(ann, code, "leave")
        await play(3)
        await ask(cy, code, "leave")
        await compare()
        await ask(bo, code, "rematch")
        await compare()
