import json

import pytest
from sqlalchemy import select, update

from tests.support.accounts import account
from tests.support.browser import HTMX
from tests.support.operators import operator
from uno.storage.schema import players, reports
from uno.web.routes.operating import reports as routes


async def stored(process):
    return await process.database.rows(select(reports))


async def quarrel(process, pest=None):
    ann, pest = process.browser(), pest or process.browser(headers={"Accept-Language": "de"})
    code = await ann.host(title="Friday", private=1)
    await pest.join(code, "Pest")
    await ann.post(f"/t/{code}/chat", text="my secret")
    await pest.post(f"/t/{code}/chat", text="<i>rude</i>")
    await pest.post(f"/t/{code}/chat", phrase=1)
    return code, ann, pest


async def test_a_report_carries_the_targets_lines_alone_and_offers_to_mute(process):
    code, ann, _ = await quarrel(process)
    page = await ann.get(f"/t/{code}/report?target=2")
    assert page.soup.select("#meanwhile")
    sent = await ann.post(f"/t/{code}/report", **page.form("/report", reason="chat", remark="Hm"))
    (report,) = await stored(process)
    assert json.loads(report.lines) == ["<i>rude</i>", "Ouch!"]
    assert (report.target_name, report.title, report.reason) == ("Pest", "Friday", "chat")
    assert report.target_id == (await process.table(code)).members[1].player
    assert report.remark == "Hm"

    thanks = await ann.get(sent.headers["Location"])
    await ann.post(f"/t/{code}/mute", **thanks.buttons("/mute")[0])
    assert "rude" not in (await ann.page(code)).text
    assert (await ann.get(sent.headers["Location"])).buttons("/mute") == []


async def test_repeats_are_one_report_which_only_new_lines_open_again(process):
    code, ann, pest = await quarrel(process)
    assert (await ann.post(f"/t/{code}/report", HTMX, target=2, reason="So rude")).status == 204
    (report,) = await stored(process)
    assert (report.reason, report.remark) == ("other", "So rude")
    await process.database.execute(update(reports).values(closed_at=1))
    await ann.post(f"/t/{code}/report", target=2, reason="chat")
    assert [it.closed_at for it in await stored(process)] == [1]
    await pest.post(f"/t/{code}/chat", text="again")
    await ann.post(f"/t/{code}/report", target=2, reason="chat")
    (report,) = await stored(process)
    assert (report.closed_at, report.remark, len(json.loads(report.lines))) == (None, "So rude", 3)


@pytest.mark.parametrize("has_account", [False, True])
async def test_someone_who_has_left_is_reported_by_their_lines(process, has_account):
    code, ann, pest = await quarrel(process, has_account and await account(process, "Pest"))
    player = (await process.table(code)).members[1].player
    await pest.post(f"/t/{code}/leave")
    assert (await ann.post(f"/t/{code}/report", target=2, reason="chat")).status == 303
    (report,) = await stored(process)
    assert (report.target_name, len(json.loads(report.lines))) == ("Pest", 2)
    assert report.target_id == player or not has_account
    page = await (await operator(process)).get("/admin/reports")
    assert ("nobody to ban" in page.words) == (not has_account)


async def test_what_cannot_be_reported_is_refused(process):
    code, ann, _ = await quarrel(process)
    await ann.post(f"/t/{code}/bots")
    path = f"/t/{code}/report"
    for target, reason, status in [
        (1, "name", 400),
        (3, "name", 400),
        (9, "name", 409),
        (2, "", 400),
    ]:
        assert (await ann.post(path, target=target, reason=reason)).status == status
    reply = await ann.post(path, target=2, reason="chat", remark="x" * 201)
    assert (reply.status, reply.soup.select_one("[name=remark]")["value"]) == (400, "x" * 201)
    assert (await process.browser().post(path, target=2, reason="name")).status == 403
    assert (await process.browser().post(f"/report/{code}", reason="name")).status == 404
    assert "/report" not in (await process.browser().page(code)).text
    assert await stored(process) == []


async def test_a_title_is_reported_from_its_invitation_without_joining(process):
    code, passer_by = await process.browser().host(title="Nasty"), process.browser()
    link = (await passer_by.page(code)).soup.select_one('a[href^="/report/"]')["href"]
    sent = await passer_by.post(link, **(await passer_by.get(link)).form(link, reason="title"))
    assert "Thank you" in (await passer_by.get(sent.headers["Location"])).words
    (report,) = await stored(process)
    assert (report.title, report.target_name, report.code) == ("Nasty", "Host", code)
    assert len(await process.database.rows(select(players))) == 1


async def test_reports_are_limited_for_a_reporter_and_for_a_network(process, monkeypatch):
    monkeypatch.setattr(routes, "BY_REPORTER", 2)
    monkeypatch.setattr(routes, "BY_NETWORK", 3)
    codes = [await process.browser().host() for _ in range(3)]

    async def statuses(browser):
        await browser.get("/")
        return [(await browser.post(f"/report/{it}", reason="name")).status for it in codes]

    ann = process.browser()
    assert await statuses(ann) == await statuses(ann) == [303, 303, 429]
    assert await statuses(process.browser()) == [303, 429, 429]
    assert await statuses(process.browser(address="127.0.9.9")) == [303, 303, 429]
