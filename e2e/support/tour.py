"""Walk one visitor through everything there is to see, for axe-core and for screenshots.

Each walk is a generator that yields a name whenever the page shows something new.
The server's bots must be slow, so that a position stays as it was set.
"""

from dataclasses import replace
from functools import partial
from secrets import token_hex

from e2e.support import staging
from e2e.support.hands_on import others_move, sit
from e2e.support.layout import near_the_target
from e2e.support.parents import club, tournament
from e2e.support.plain import PlainPlayer
from uno.engine.position import Standing

NAMES = ["Sam", "Priya", "Otto", "Maya", "Bartholomew", "Jun", "Sofia", "Kwame", "Lena", "Theo"]


def site(server, visitor):
    page = visitor.page
    host = PlainPlayer(server.url)
    code = host.post("/tables", name="Priya", mode="flip", title="Friday night").code
    for name in NAMES[2:5]:
        PlainPlayer(server.url).post("/join", code=code, name=name)
    page.goto("/")
    yield "home"
    for summary in page.locator("summary").all():
        summary.click()
    yield "home, forms open"
    for path in ("/rules", "/rules?mode=no_mercy", "/rules?mode=flip"):
        page.goto(path)
        yield path
    for path in ("/leaderboard", "/login", "/signup", "/avatar", "/tv"):
        page.goto(path)
        yield path
    page.route("**/retry.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto("/offline")
    yield "offline"
    page.goto(f"/t/{code}")
    yield "invitation"
    page.goto("/t/NOSUCH")
    yield "no such table"
    visitor.problems[:] = [it for it in visitor.problems if "404" not in it]


def waiting_room(server, visitor):
    page = visitor.page
    page.goto(visitor.context.request.post("/tables", form=_PRIVATE).url)
    table = f"/t/{visitor.code}"
    PlainPlayer(server.url).post("/join", code=visitor.code, name="Priya")
    visitor.context.request.post(f"{table}/bots")
    visitor.expect("#roster .member").to_have_count(3)
    page.locator("#roster summary").first.click()
    yield "waiting room"
    visitor.open("seats")
    yield "seats sheet"
    for part in ("settings", "chat", "menu", "rules", "seat", "seats", "one-room"):
        page.goto(f"{table}/{part}")
        yield f"the table's {part} page"


def table(server, visitor):
    page = visitor.page
    hands = ["red-2 red-skip yellow-7 green-4 blue-9 wild", "red-1 red-2", "blue-1 " * 5, "blue-2"]
    sit(server, visitor, hands, names=NAMES, top="red-7", deck="green-8 " * 40)
    yield "my turn"
    visitor.card("wild").click()
    yield "colour picker"
    page.keyboard.press("Escape")
    visitor.card("green-4").click(force=True)
    yield "a card that does not fit"
    page.click("#draw")
    visitor.expect("#cards .new").to_be_visible()
    yield "their turn"
    for sheet in ("log", "chat", "rules", "menu"):
        if page.is_visible(f'[data-sheet="{sheet}-sheet"]'):
            visitor.open(sheet)
            page.wait_for_selector(f"#{sheet}-sheet {'h3' if sheet == 'rules' else 'h2'}")
            yield f"{sheet} sheet"
    page.click('#menu [action$="/pause"] button')
    visitor.expect("#notice button").to_be_visible()
    yield "paused"


def no_mercy(server, visitor):
    hands = staging.dealt("no_mercy", [10, 6, 12, 3, 9, 17, 4])
    hands[0] += " red-7"
    sit(server, visitor, hands, "no_mercy", NAMES)
    visitor.card("red-7").click(position={"x": 20, "y": 25})
    yield "player picker"
    hands[-1] += " wild-color-roulette red-draw4"
    sit(server, visitor, hands, "no_mercy", NAMES, turn=6)
    staging.act(server, visitor.code, "G wild-color-roulette red")
    visitor.page.reload()
    yield "roulette"
    sit(server, visitor, hands, "no_mercy", NAMES, turn=6)
    staging.act(server, visitor.code, "G red-draw4")
    staging.rewrite(server, visitor.code, _third_knocked_out)
    visitor.page.reload()
    yield "a penalty"


def flip(server, visitor):
    hands = staging.dealt("flip", [9, 8, 4, 13], seed=12)
    sit(server, visitor, hands, "flip", NAMES)
    yield "light side"
    sit(server, visitor, turned_over(hands), "flip", NAMES, top="teal-6/green-8")
    yield "dark side"
    visitor.page.locator(".backs").last.click()
    yield "backs enlarged"
    hands[0] = "red-1/wild-draw-color red-2/pink-3 red-3/teal-5"
    sit(server, visitor, turned_over(hands), "flip", NAMES, top="teal-6/green-8")
    visitor.card("wild-draw-color").click()
    yield "dark colour picker"


def endings(server, visitor):
    hands = ["red-1", *staging.dealt("normal", [3, 9, 5])]
    sit(server, visitor, hands, names=NAMES)
    visitor.card("red-1").click()
    visitor.expect("#scores").to_be_visible()
    yield "a round won"
    visitor.page.click(".ranking a")
    visitor.page.wait_for_url("**/r/*")
    yield "replay"
    visitor.page.click('[href$="share=1"]')
    visitor.page.wait_for_url("**share=1")
    yield "sharing a replay"
    sit(server, visitor, hands, names=NAMES)
    staging.rewrite(server, visitor.code, near_the_target)
    visitor.page.reload()
    visitor.card("red-1").click()
    visitor.expect(".podium").to_be_visible()
    yield "a match won"
    code = PlainPlayer(server.url).post("/quick", name="Priya", mode="normal", bots=9).code
    visitor.context.request.post("/join", form={"code": code, "name": "Sam"})
    visitor.page.goto(f"/t/{code}")
    yield "watching"


def comings_and_goings(server, visitor):
    page, host = visitor.page, PlainPlayer(server.url)
    table = f"/t/{host.post('/tables', name='Priya', mode='normal').code}"
    visitor.context.request.post("/join", form={"code": table[3:], "name": "Sam"})
    host.post(f"{table}/start")
    page.goto(table)
    PlainPlayer(server.url).post("/join", code=visitor.code, name="Otto")
    visitor.expect("#heading").to_contain_text("Otto")
    yield "a spectator arrives"
    host.post(f"{table}/host", target=2)
    visitor.expect("#heading mark").to_have_count(2)
    yield "made host"
    page.evaluate("document.dispatchEvent(new CustomEvent('uno:connected', { detail: false }))")
    yield "reconnecting"
    key = staging.stored(server, visitor.code).member(2).key
    PlainPlayer(server.url).post(f"{table}/seat/{key}")
    visitor.expect(".news").to_be_visible()
    yield "seat moved"


def house_rules(server, visitor):
    hands = ["red-2 green-4 blue-9", "blue-1 blue-2", "wild-draw4 red-1 green-3"]
    sit(server, visitor, hands, names=NAMES, turn=2, rules=["challenge"])
    others_move(server, visitor, "C wild-draw4 blue")
    yield "a chance to challenge"
    visitor.page.click("#challenge button")
    visitor.expect("#shown details").to_be_visible()
    yield "a challenged hand"


def partners(server, visitor):
    page, mine = visitor.page, visitor.context.request
    hands = ["red-1 red-2 wild", *staging.dealt("normal", [3, 9, 5])]
    sit(server, visitor, hands, names=NAMES, rules=["open_partners"])
    mine.post(f"/t/{visitor.code}/help", form={"target": 1})
    visitor.expect("#my-seat .helping").to_be_visible()
    yield "open partners"
    mine.post(f"/t/{visitor.code}/hand-only")
    visitor.expect(".seat >> nth=0").to_be_hidden()
    yield "only my hand"
    staging.arrange(server, visitor.code, ["red-1", *hands[1:]], rules=["open_partners"])
    page.reload()
    visitor.card("red-1").click()
    visitor.expect("#winner i").to_be_visible()
    yield "partners win"
    mine.post(f"/t/{visitor.code}/sit-out")
    visitor.expect("#sit-out-form").to_be_visible()
    yield "sitting out"
    page.click(".ranking a")
    page.wait_for_url("**/r/*")
    yield "replay of partners"
    page.goto("/profile")
    yield "record of partners"


def shared_screen(server, visitor, names=NAMES[:4], mode="normal"):
    page, mine = visitor.page, visitor.context.request
    form = {"role": "screen", "mode": mode, "rule": "partners", "target_score": 2000}
    page.goto(mine.post("/tables", form=form | {"turn_seconds": 0}).url)
    code = visitor.code
    yield "an empty screen"
    host, *guests = [PlainPlayer(server.url) for _ in names]
    for phone, name in zip([host, *guests], names, strict=True):
        phone.post("/join", code=code, name=name)
    guests[0].post(f"/t/{code}/ready")
    host.post(f"/t/{code}/help", target=3)
    visitor.expect(".helping").to_be_visible()
    yield "faces on the screen"
    hands = staging.dealt(mode, [7, 20, 1, 12, 5, 9, 15, 3, 7][: len(names) - 1])
    for ending, target in (("round", 2000), ("match", 1)):
        host.post(f"/t/{code}/start")
        staging.rewrite(server, code, partial(_with_target, target))
        staging.arrange(server, code, ["red-1 red-2", *hands], rules=["partners"])
        staging.act(server, code, "A red-2")
        page.reload()
        if ending == "round":
            yield "a round on the screen"
        staging.arrange(server, code, ["red-1", *hands], rules=["partners"])
        host.post(f"/t/{code}/actions", **host.get(f"/t/{code}").buttons()[0])
        visitor.expect(".round-end").to_be_visible()
        yield f"the end of a {ending} on the screen"


def learning(server, visitor):
    page = visitor.page
    for path in ("/shuffle", "/learn"):
        page.goto(path)
        yield path
    page.locator('[value="flip"]').click()
    page.wait_for_selector("#coach")
    yield "a lesson"
    sit(server, visitor, ["red-1 wild blue-7 green-8", "red-2 red-3"])
    page.click("#ask-hint")
    page.wait_for_selector("#hint")
    yield "a hint"


def account(server, visitor):
    details = {"username": f"sam_{token_hex(4)}", "password": "a long enough password"}
    assert visitor.context.request.post("/signup", form=details).ok
    _ranked_rounds(server, visitor)
    for path in ("/", "/profile", "/leaderboard", "/avatar", "/account"):
        visitor.page.goto(path)
        yield f"{path}, signed in"
    visitor.page.goto(visitor.context.request.post("/account/delete", form=details).url)
    yield "account deleted"


WALKS = (
    site,
    waiting_room,
    table,
    no_mercy,
    flip,
    house_rules,
    endings,
    comings_and_goings,
    partners,
    learning,
    account,
    club,
    tournament,
)
_PRIVATE = {"name": "Sam", "mode": "normal", "private": "1"}


def turned_over(hands):
    return [" ".join("/".join(card.split("/")[::-1]) for card in it.split()) for it in hands]


def _ranked_rounds(server, visitor):
    """Two wins and a loss, against another account and a guest."""
    rival, guest, mine = PlainPlayer(server.url), PlainPlayer(server.url), visitor.context.request
    rival.post("/signup", username=f"priya_{token_hex(4)}", password="a long enough password")
    code = rival.post("/tables", private=1, turn_seconds=0).code
    mine.post("/join", form={"code": code})
    guest.post("/join", code=code, name="Otto")
    for deal, winner in (("start", 1), ("rematch", 0), ("rematch", 1)):
        rival.post(f"/t/{code}/{deal}")
        staged = staging.arrange(server, code, ["red-1", "red-1", "blue-9"], turn=winner)
        rival.get(f"/t/{code}")  # The server notices at a page load.
        move = {"action": "play", "card": "red-1", "prompt": staged.round.prompt}
        if winner:
            assert mine.post(f"/t/{code}/actions", form=move).ok
        else:
            assert rival.post(f"/t/{code}/actions", **move).status == 303


def _with_target(score, table):
    return replace(table, options=replace(table.options, target_score=score))


def _third_knocked_out(before):
    at = before.round.position
    standings = (*at.standings[:2], Standing.KNOCKED_OUT, *at.standings[3:])
    at = at._replace(standings=standings, hands=(*at.hands[:2], (), *at.hands[3:]))
    return replace(before, round=replace(before.round, position=at))
