"""Set up clubs and tournaments on a real server, and walk a visitor through their pages."""

from dataclasses import replace
from secrets import token_hex

from e2e.support import staging
from e2e.support.layout import LONG_NAMES
from e2e.support.plain import PlainPlayer
from uno.table.parents import ARRIVAL_SECONDS

NAMES = ["Priya", "Otto", "Maya", LONG_NAMES[0], "Jun", "Sofia", "Otto"]


def open_tournament(server, entrants, **terms):
    """Its organiser, its path, and its entrants."""
    organiser, others = PlainPlayer(server.url), [PlainPlayer(server.url) for _ in range(entrants)]
    reply = organiser.post("/tournaments", **{"title": "Office Cup", "heats": 1} | terms)
    path = reply.headers["Location"]
    for player, name in zip(others, NAMES, strict=False):
        player.post(f"{path}/join", name=name)
    return organiser, path, others


def stop_waiting(server, code):
    """Let the stand-ins begin."""

    def change(table):
        began_at = table.schedule.began_at - ARRIVAL_SECONDS
        return replace(table, schedule=replace(table.schedule, began_at=began_at))

    staging.rewrite(server, code, change)


def give_last_card(server, code, name):
    """Returns the move that wins."""
    names = [it.name for it in staging.stored(server, code).lineup]
    hands = ["red-1" if it == name else f"blue-{seat + 1} wild" for seat, it in enumerate(names)]
    table = staging.arrange(server, code, hands, turn=names.index(name))
    return {"action": "play", "card": "red-1", "prompt": table.round.prompt}


def finish_tables(server, path, players):
    for player in players:
        page = player.get(path).soup
        if link := page.select_one("a#my-table"):
            move = give_last_card(server, link["href"][3:], page.select_one("#own-place b").text)
            player.get(link["href"])  # The server notices at a page load.
            assert player.post(f"{link['href']}/actions", **move).status == 303


def tournament(server, visitor):
    page = visitor.page
    organiser, path, others = open_tournament(server, 7, rule="stacking")
    page.goto("/tournaments")
    yield "a new tournament"
    page.goto(path)
    yield "a tournament's invitation"
    page.fill("[name=name]", "Sam")
    page.click("button.main")
    page.wait_for_selector("#own-place")
    yield "entered"
    organiser.post(f"{path}/start")
    page.wait_for_selector("#hand")
    code = visitor.code
    yield "a heat's table"
    give_last_card(server, code, "Sam")
    page.reload()
    visitor.card("red-1").click()
    page.wait_for_selector("#scores")
    yield "a heat's scores"
    page.goto(path)
    yield "finished early"
    page.goto(f"{path}/leave")
    yield "dropping out"
    page.click("button.main")
    page.wait_for_selector("#own-place")
    finish_tables(server, path, others)
    page.goto(f"{path}?screen=1")
    yield "a break, on a projector"
    page.goto("/")  # Or it would go to the final.
    organiser.post(f"{path}/next")
    finish_tables(server, path, others)
    page.goto(path)
    yield "a tournament's podium"


def club(server, visitor):
    page, mine, address = visitor.page, visitor.context.request, f"club-{token_hex(4)}"
    page.goto("/clubs")
    yield "clubs, with no account"
    mine.post("/signup", form={"username": f"sam_{token_hex(4)}", "password": "long enough"})
    page.goto("/clubs")
    yield "founding a club"
    mine.post("/clubs", form={"title": "Thursday Night", "address": address, "password": "pizza"})
    page.goto(f"/c/{address}")
    yield "a new club"
    page.goto("/")  # Or it would reload itself as rounds end, and cut across the next visit.
    members = {name: PlainPlayer(server.url) for name in NAMES[:4]}
    for name, it in members.items():
        code = it.post(f"/c/{address}/play", name=name, password="pizza").code
    for winner in (0, 1, 0, 3):
        members["Priya"].post(f"/t/{code}/start")
        move = give_last_card(server, code, NAMES[winner])
        members["Priya"].get(f"/t/{code}")
        members[NAMES[winner]].post(f"/t/{code}/actions", **move)
    for path in ("", "/settings", "/season"):
        page.goto(f"/c/{address}{path}")
        yield f"a club's page{path}"
    mine.post("/logout")
    page.goto(f"/c/{address}")
    yield "a club's password"
