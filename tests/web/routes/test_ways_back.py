"""Every page leads back to where its reader belongs, and names the place."""

from tests.support.accounts import account
from tests.support.parents import Event, Group
from tests.support.tables import REDS, SPARE, gather

HOME = "Home", "/"
CLUB = "Back to the club", Group.path


async def links(browser, path, selector="a"):
    return [(it.text.strip(), it["href"]) for it in (await browser.get(path)).soup.select(selector)]


async def way_back(browser, replay):
    pages = replay, f"{replay}/review"
    (found,) = {(await links(browser, it, ".site-bar a"))[-1] for it in pages}
    return found


async def first_replay(browser, path):
    return (await links(browser, path, 'a[href^="/r/"]'))[0][1]


async def test_a_clubs_round_leads_back_to_the_club_for_its_members_alone(process):
    group = await Group.found(process)
    code = await group.sit("Ann", "Bo")
    await group.round("Bo")
    replay = await first_replay(group["Bo"], group.path)
    assert await way_back(group["Bo"], replay) == ("Back to the table", f"/t/{code}")
    await group.go_home()
    assert await way_back(group["Bo"], replay) == CLUB
    await group["Bo"].post(f"{group.path}/leave")
    for outsider in (group["Bo"], await account(process, "Eve"), process.browser()):
        assert await way_back(outsider, replay) == HOME
    await group["Ann"].post(f"{group.path}/delete")
    assert await way_back(group["Ann"], replay) == HOME


async def test_a_finished_tournament_explains_its_order_and_its_final_leads_back(start, clock):
    process = await start(bot_delay_seconds=0)
    event = await (await Event.open(process, heats=1)).order("start")
    assert "Finalists are placed" not in (await event.organiser.get(event.path)).words
    await clock.advance(70)
    assert "Finalists are placed by the final" in (await event.organiser.get(event.path)).words
    assert ("Start a game", "/") in await links(event["Bo"], event.path)
    replay = await first_replay(event["Bo"], event.path)
    assert await way_back(event.organiser, replay) == ("Back to the tournament", event.path)
    assert await way_back(await account(process, "Eve"), replay) == HOME


async def test_reading_about_the_seal_keeps_a_player_in_touch_with_their_table(process):
    code, ann, _ = await gather(process, hands=[REDS, SPARE])
    path = f"/shuffle?next=/t/{code}"
    assert await links(ann, path, "nav a") == [("Back to the table", f"/t/{code}")]
    assert "It is your turn" in (await ann.get(path)).words
    for path in ("/shuffle", "/shuffle?next=//example.org", "/shuffle?next=/?x"):
        assert [name for name, _ in await links(ann, path, "main a")] == ["Home"]


async def test_a_clubs_side_pages_and_refusals_lead_back_to_it(process):
    group = await Group.found(process)
    for path in ("/login?next=/c/thursday", "/avatar?next=/c/thursday", "/c/thursday/settings"):
        assert CLUB in await links(process.browser(), path)
    assert CLUB in await links(group["Ann"], "/tournaments?club=thursday")


async def test_an_operator_who_is_signed_out_is_offered_a_way_in(process):
    assert ("Sign in", "/login?next=/admin") in await links(process.browser(), "/admin/reports")
