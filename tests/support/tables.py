"""Shorthand for tests that need a few people at a table."""

from tests.support.browser import HTMX

REDS = "red-1 red-2 red-3 red-4 red-6 red-8 red-9"
SPARE = "blue-1 blue-2 blue-3 blue-4 blue-6"
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit"]


async def gather(process, people=2, hands=None, deal=False, **fields):
    """An untimed table's code, then a browser for each person, the host first."""
    host, *guests = [process.browser() for _ in range(people)]
    code = await host.host(**{"name": NAMES[0], "turn_seconds": 0} | fields)
    for guest, name in zip(guests, NAMES[1:], strict=False):
        await guest.join(code, name, password=fields.get("password", ""))
    if hands or deal:
        await ask(host, code, "start")
    if hands:
        await process.arrange(code, hands)
    return code, host, *guests


async def ask(browser, code, path, /, **fields):
    """Post to a table as htmx does, and expect it to be accepted."""
    reply = await browser.post(f"/t/{code}/{path}", HTMX, **fields)
    assert reply.status == 204, reply.words
    return reply


async def status(browser, code):
    return (await browser.page(code)).soup.select_one("#status")["data-status"]


def typed(reply, form):
    """What the text boxes of the form that posts to `form` hold."""
    boxes = reply.soup.select(f'form[action$="{form}"] input:not([type])')
    return {box["name"]: box["value"] for box in boxes}


def problem(reply):
    (shown,) = reply.soup.select(".problem, .toast")
    return shown.get_text()


def ways_to_join(code):
    """What the buttons of an invitation post."""
    return [{"code": code}, {"code": code, "role": "watch"}, {"code": code, "role": "screen"}]
