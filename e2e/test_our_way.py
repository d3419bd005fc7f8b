"""House rules, a match, its replay, and two languages at one table."""

from e2e.support import staging
from e2e.support.visitor import PHONE


def seat_friends(visit, count, **settings):
    host = visit().host("Ann")
    host.context.request.post(f"/t/{host.code}/settings", form=settings)
    friends = [visit(PHONE).join(host.page.url, name) for name in ["Bob", "Cat"][:count]]
    return host, *friends


def deal(server, people, hands, **details):
    people[0].page.click("#next .main")
    people[0].expect("#cards").to_be_visible()
    staging.arrange(server, people[0].code, hands, **details)
    for person in people:
        person.page.reload()


def test_a_bluff_is_challenged(visit, server):
    people = ann, bob, cat = seat_friends(visit, 2, rule="challenge")
    deal(
        server,
        people,
        ["wild-draw4 red-9 blue-8", "green-1 green-2", "green-3"],
        rules=["challenge"],
    )
    ann.card("wild-draw4").click()
    ann.press("green")
    bob.press("Challenge!")
    bob.expect("#shown").to_contain_text("You were right: Ann held red")
    bob.expect("#shown [data-card]").to_have_count(2)
    ann.expect("#hand [data-card]").to_have_count(6)
    cat.open("log")
    cat.expect("#log").to_contain_text("Bob challenged Ann, and was right")
    assert "red-9" not in cat.page.content()
    bob.expect("#shown details:not([open])").to_be_visible()  # It folds, to show the seats again.
    bob.card("green-1").click()
    bob.expect("#shown details").to_have_count(0)


def test_of_two_people_racing_to_jump_in_only_the_first_plays(visit, server):
    people = ann, bob, cat = seat_friends(visit, 2, rule="jump_in")
    hands = ["blue-1 blue-2", "red-5 blue-3 blue-4", "red-5 blue-6 blue-8"]
    deal(server, people, hands, rules=["jump_in"])
    # Both tap before either post reaches the server.
    in_flight = []
    for person in (bob, cat):
        person.expect("#status").to_have_text("You can jump in!")
        person.page.route("**/actions", lambda route: in_flight.append(route))
        with person.page.expect_request("**/actions"):
            person.card("red-5").click()
    while len(in_flight) < 2:
        cat.page.evaluate("0"), bob.page.evaluate("0")
    in_flight[0].continue_()
    ann.expect("#log").to_contain_text("Bob jumped in")
    in_flight[1].continue_()
    cat.expect("#toasts").to_contain_text("The table has moved on")
    assert (len(bob.hand()), len(cat.hand())) == (2, 3)
    assert [it for it in cat.problems if "409" not in it] == []
    cat.problems.clear()


def test_a_match_is_played_to_its_end(visit, server):
    people = ann, bob = seat_friends(visit, 1, target_score="100")
    for hands, onward, score in (
        (["red-1", "wild blue-9"], "Next round", "59"),
        (["red-1", "wild"], "New match", "109"),
    ):
        deal(server, people, hands)
        ann.move()
        bob.expect("#scores .won td:last-child").to_have_text(score)
        ann.expect("#next .main").to_have_text(onward)
    ann.expect("#status").to_contain_text("You win the match!")
    bob.expect("#status").to_contain_text("Ann wins the match")
    ann.press("New match")
    bob.expect("#cards").to_be_visible()
    assert [it.score for it in staging.stored(server, ann.code).members] == [0, 0]


def test_a_replay_is_stepped_to_the_winning_card(visit):
    sam = visit(PHONE).quick("normal", bots=1)
    sam.play_round()
    winning = sam.page.locator("#discard i").get_attribute("data-card")
    sam.page.get_by_role("link", name="Watch the replay").click()
    sam.expect(".seat [data-card]").to_have_count(14)
    sam.page.get_by_role("link", name="Next").click()
    sam.expect("h1").to_contain_text("· 1/")
    sam.page.get_by_role("link", name="End").click()
    sam.page.get_by_role("link", name="Previous").click()
    sam.expect(f'.seat .shown [data-card="{winning}"]:only-child').not_to_have_count(0)
    sam.page.get_by_role("link", name="Next").click()
    sam.expect("#log").to_contain_text("won the round")
    sam.expect("#discard i").to_have_attribute("data-card", winning)


def test_a_table_follows_a_language_chosen_in_another_tab(visit, server):
    ann = visit().host("Ann")
    ann.context.request.post("/language", form={"language": "de", "next": "/"})
    ann.page.evaluate("dispatchEvent(new Event('online'))")
    ann.expect("html").to_have_attribute("lang", "de")


def test_two_people_at_one_table_each_read_their_own_language(visit, server):
    ann = visit().host("Ann")
    bea = visit(PHONE, locale="es-MX").join(ann.page.url, "Bea")
    deal(server, (ann, bea), ["red-1 blue-2 blue-3", "red-skip blue-4"])
    ann.move()
    ann.press("Good game")
    ann.expect("#log").to_contain_text("You played red 1")
    bea.open("log")
    bea.expect("#log").to_contain_text("Ann jugó 1 rojo")
    bea.open("chat")
    bea.expect("#chat").to_contain_text("Buena partida")
    bea.expect("#status").to_contain_text("Tu turno")

    bea.open("menu")
    bea.press("Deutsch")
    bea.expect("#status").to_contain_text("Du bist dran")
    bea.page.goto("/")
    bea.expect("html").to_have_attribute("lang", "de")
