"""Replay pages."""


async def finished(process, clock, mode):
    """A round that bots play out, once the stand-in has taken the person's place."""
    host = process.browser()
    code = await host.host(mode=mode, turn_seconds=15, name="<i>Sam")
    await host.post(f"/t/{code}/bots"), await host.post(f"/t/{code}/start")
    link = f"/r/{(await process.table(code)).round_id}"
    assert (await host.get(link)).status == 404
    assert link not in (await host.page(code)).text
    async with host.stream(code) as stream:
        await stream.frame()
        while (await process.table(code)).running:
            await clock.advance(4, beat=4)
    return host, code, link


async def test_anyone_with_the_link_steps_from_the_deal_to_the_winning_card(start, clock):
    process = await start(bot_delay_seconds=0)
    host, code, link = await finished(process, clock, "flip")
    assert (await host.page(code)).soup.select_one(f'a[href="{link}"]')
    final = (await process.table(code)).round.position
    await host.post(f"/t/{code}/rematch")

    stranger = process.browser()
    page = await stranger.get(link)
    assert (code in (await host.get(link)).text, code in page.text) == (True, False)
    assert "step=4&amp;play=1" in str((await stranger.get(f"{link}?step=3&play=1")).soup.head)
    assert [len(it.select("[data-card]")) for it in page.soup.select(".seat")] == [7, 7]
    assert page.soup.select_one(".seat b").text == "<i>Sam"
    while onward := page.soup.select_one('a[rel="next"]'):
        page = await stranger.get(onward["href"])
    shown = [
        sorted(c["data-card"] for c in it.select("[data-card]")) for it in page.soup.select(".seat")
    ]
    assert shown == [sorted(card.face.name for card in hand) for hand in final.hands]
    assert page.soup.select_one("#discard i")["data-card"] == final.top.name
    assert "won the round" in page.words
    assert (await stranger.get(f"{link}?step=99999")).status == 400
    assert (await stranger.get(f"/r/{(await process.table(code)).round_id}")).status == 404


async def test_sharing_gives_the_link_to_the_deal_and_leads_back_to_the_move(start, clock):
    host, _, link = await finished(await start(bot_delay_seconds=0), clock, "normal")
    offer = (await host.get(f"{link}?step=2")).soup.find("a", string="Share")
    page = (await host.get(offer["href"])).soup
    assert page.select_one(".link").text == f"http://localhost{link}"
    assert page.select_one('[href^="mailto:"]')["href"].endswith(link)
    assert page.select_one("nav a")["href"] == f"{link}?step=2"
