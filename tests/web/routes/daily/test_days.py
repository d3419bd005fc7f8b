"""Midnight, 01:00, and the streak from one day to the next."""

from tests.support.daily import enter, finish, go_to, play, texts


async def across_midnight(process, clock, hour):
    """Begin a round at 23:59, and come back to it at this hour."""
    sam = process.browser()
    go_to(clock, 23.99)
    code = await enter(sam)
    go_to(clock, hour, days=1)
    return sam, code


async def test_a_round_begun_before_midnight_counts_for_its_own_day(process, clock):
    await play(process, process.browser(), won=False)
    sam, code = await across_midnight(process, clock, 0.9)
    assert (await sam.get("/daily")).soup.select_one("#yesterday a")["href"] == f"/t/{code}"
    await finish(process, sam, code)
    assert await texts(sam, ".result .occasion, .crowd h3, #deal h2, #deal button") == [
        "Normal · January 17",
        "Nobody has done better 2 players",
        "Today\u2019s game No Mercy",
        "Play today\u2019s deal",
    ]
    assert await play(process, sam) != code
    assert await texts(sam, "#streak h2") == ["2 days in a row"]


async def test_yesterdays_round_can_be_finished_after_todays(process, clock):
    sam, code = await across_midnight(process, clock, 0.1)
    await play(process, sam)
    go_to(clock, 0.2)
    await finish(process, sam, code)
    assert await texts(sam, ".result .occasion, #streak h2") == [
        "Normal · January 17",
        "No Mercy · January 18",
        "2 days in a row",
    ]


async def test_a_round_that_ends_at_one_counts_for_nothing_and_its_player_is_told(process, clock):
    sam, code = await across_midnight(process, clock, 1)
    assert await texts(sam, "#yesterday") == []
    await finish(process, sam, code)
    (told,) = await texts(sam, ".result .problem")
    assert "does not count for its day, your streak or your record" in told
    assert await texts(sam, ".crowd, .boast, #streak h2") == ["Start a streak"]
    assert await texts(sam, ".empty", "/profile") == ["No rounds have been played yet."]


async def test_a_result_from_just_before_midnight_shows_for_an_hour(process, clock):
    sam = process.browser()
    go_to(clock, 23.9)
    await play(process, sam)
    assert await texts(sam, "#next-deal") == ["Next deal in 0 h 6 min"]
    go_to(clock, 0.1, days=1)
    assert await texts(sam, ".result h2") == ["Won in 1 turn"]
    go_to(clock, 1)
    assert await texts(sam, ".result h2") == []


async def test_a_streak_counts_losses_waits_for_an_open_round_and_ends_with_a_missed_day(
    process, clock
):
    sam = process.browser()
    for won in (True, False):
        await play(process, sam, won=won)
        go_to(clock, 12, days=1)
    await enter(sam)
    go_to(clock, 0.5, days=1)
    assert await texts(sam, ".flame") == ["2 days in a row Best: 2"]
    go_to(clock, 1)
    assert await texts(sam, ".flame") == ["Start a streak Best: 2"]
    await play(process, sam)
    assert await texts(sam, "#streaks div", "/profile") == [
        "Wins in a row 1 Best: 1",
        "Daily streak 1 Best: 2",
    ]
    assert await texts(sam, "#levels", "/profile") == []
