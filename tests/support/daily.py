"""Shorthand for tests of the daily deal."""

from random import Random

from tests.support.browser import HTMX
from uno.daily.deals import begins_at, day_at
from uno.daily.par import par_move
from uno.engine.actions import CallUno, Draw, Pass, Play, SpinRoulette
from uno.table.model import Step


def go_to(clock, hour, days=0):
    """Set the clock to this hour in UTC, so many days on."""
    clock.time = begins_at(day_at(clock.time) + days) + hour * 3600


async def enter(browser, name="Sam"):
    return (await browser.post("/daily", name=name)).code


async def finish(process, browser, code, *, won=True, left_with="blue-9"):
    """End the round at once: with the person's last card, or with the first bot's."""
    await browser.page(code)
    if won:
        await process.arrange(code, ["red-1", "blue-2", "blue-3"])
        assert (await browser.act(code, action="play", card="red-1")).status == 204
    else:
        await process.arrange(code, [left_with, "red-1", "green-8 green-7"], turn=1)
        await process.clock.advance(5)
    assert not (await process.table(code)).running


async def play(process, browser, **how):
    code = await enter(browser)
    await finish(process, browser, code, **how)
    return code


async def make_pars_moves(process, browser, code, moves=1000, think=0):
    """Post them as a person would, `think` seconds after each is due. Gives the table."""
    while moves and (table := await process.table(code)).running:
        await process.clock.advance(think)
        if (table := await process.table(code)).running and table.round.position.turn == 0:
            moves -= 1
            for action in par_move(table, Step(0, Random(0))):
                fields = {"prompt": table.round.prompt, **_fields(action)}
                assert (await browser.post(f"/t/{code}/actions", HTMX, **fields)).status == 204
        elif table.running:
            await browser.page(code)
            await process.clock.advance(2)
    return await process.table(code)


async def texts(browser, selector, path="/daily"):
    found = (await browser.get(path)).soup.select(selector)
    return [" ".join(it.get_text(" ").split()) for it in found]


def _fields(action):
    match action:
        case Play(face, color, target):
            chosen = {"color": color, "target": target}
            return {"action": "play", "card": face.name} | {k: v for k, v in chosen.items() if v}
        case SpinRoulette(color):
            return {"action": "roulette", "color": color}
    return {"action": {Draw: "draw", Pass: "pass", CallUno: "call_uno"}[type(action)]}
