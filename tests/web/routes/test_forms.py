"""What a form says is what it does."""

import pytest

from tests.support.accounts import PASSWORD, account
from tests.support.tables import gather, problem
from uno.engine.rules import Mode
from uno.table.options import Preset
from uno.web.render.jinja import renderer_for


async def rule_names(process, code):
    labels = renderer_for("en").labels
    return {labels.house_rules[it] for it in (await process.table(code)).options.house_rules}


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("preset", Preset)
async def test_a_preset_saves_the_rules_that_its_line_lists(process, mode, preset):
    host, line = process.browser(), f'[data-preset="{preset}"][data-mode="{mode}"]'
    code, other = await host.host(mode=mode, preset=preset), await host.host(rule="jump_in")
    await host.post(f"/t/{other}/settings", mode=mode, preset=preset, rule="jump_in")
    for path, saved in (("/", code), (f"/t/{other}/settings", other)):
        listed = (await host.get(path)).soup.select_one(line).text
        assert set(filter(None, listed.split(", "))) == await rule_names(process, saved)


async def test_the_printed_rules_are_one_choice_away(process):
    code = await process.browser().host(preset="printed")
    assert await rule_names(process, code) == {"Challenge", "The last card bites"}
    assert "By the book" not in (await process.browser().get("/")).words


async def test_a_rule_that_the_mode_has_built_in_is_accepted(process):
    code, ann = await gather(process, 1, rule="stacking")
    ticked = ["", "stacking", "draw_until_fit", "seven_zero", "jump_in"]
    assert (await ann.post(f"/t/{code}/settings", mode="no_mercy", rule=ticked)).status == 303
    for it in (code, await ann.host(mode="no_mercy", rule=ticked)):
        assert await rule_names(process, it) == {"Jump in"}


async def test_unticking_private_with_a_password_says_why_not(process):
    code, ann = await gather(process, 1, password="secret")
    for page, path in ((f"/t/{code}/settings", f"/t/{code}/settings"), ("/", "/tables")):
        fields = (await ann.get(page)).form(path, password="x" * (page == "/"))
        reply = await ann.post(path, **fields)
        assert (reply.status, "remove the password" in problem(reply)) == (400, True)
        assert not reply.soup.select('[name="private"][checked]')
    await ann.post(f"/t/{code}/settings", private=0, remove_password=1)
    assert not (await process.table(code)).options.private


@pytest.mark.parametrize(
    "typed",
    [
        "5",
        "Code: {}",
        "code {}",
        "Tischcode:{}",
        "Código de la mesa: “{}”.",
        "Come and play! {} is the table",
        "Join at 8:30, code: {}",
        "code: 5",
    ],
)
async def test_a_code_is_found_as_people_type_and_paste_it(process, monkeypatch, typed):
    monkeypatch.setattr("uno.live.tables.new_code", lambda _: "SZGB3XS")
    code = await process.browser().host(private=1)
    assert await process.browser().join(typed.replace("5", "526 83x5").format(code)) == code
    assert (await process.browser().get("/t/52683X5")).status == 200


async def test_a_chosen_code_keeps_its_digits(process):
    code = await process.browser().host(code="52683x5", password="x")
    assert await process.browser().join("Code: 52683x5", password="x") == code == "52683X5"


async def test_each_box_states_its_limit(process):
    code, ann = await gather(process, 1, private=1)
    limits = {"name": "20", "title": "40", "text": "200", "target_score": "100,000"}
    pages = [await ann.get(it) for it in ("/", f"/t/{code}", f"/t/{code}/settings")]
    pages.append(await process.browser().page(code))
    boxes = [it for page in pages for it in page.soup.select("input") if it.get("name") in limits]
    assert {it["name"] for it in boxes} == set(limits)
    for box in boxes:
        assert limits[box["name"]] in box.get("placeholder", "") + box.parent.text


@pytest.mark.parametrize("path", ["/account/password", "/account/delete"])
async def test_a_wrong_password_is_reported_in_its_own_form(process, path):
    reply = await (await account(process)).post(path, current="wrong", password="not this one")
    form = reply.soup.select_one(".problem").find_parent("form")
    assert form["action"] == path
    assert all(it.has_attr("open") for it in form.find_parents("details"))


async def test_a_change_of_language_comes_back_to_the_same_page(process):
    async def next_page(browser, shown):
        reply = await browser.post("/language", **shown.form("/language", language="de"))
        return reply.headers["Location"]

    code, ann = await gather(process, 1, password="secret")
    alice, stranger = await account(process), process.browser()
    for path in (f"/signup?next=/t/{code}", f"/login?next=%2Ft%2F{code}", "/rules?mode=flip"):
        assert await next_page(ann, await ann.get(path)) == path
    refused = {
        f"/signup?next=%2Ft%2F{code}": await ann.post("/signup", next=f"/t/{code}"),
        f"/t/{code}": await stranger.post("/join", code=code),
        f"/t/{code}/settings": await ann.post(f"/t/{code}/settings", target_score="x"),
        "/account": await alice.post("/account/delete", password=PASSWORD.upper()),
    }
    for path, shown in refused.items():
        assert await next_page(ann, shown) == path


async def test_a_right_to_left_name_is_set_apart_in_plain_text(process):
    code = await process.browser().host(name="שרה 2")
    title = (await process.browser().page(code)).soup.title.text
    assert title == "\u2068שרה 2\u2069 invites you to UNO"


async def test_a_new_password_and_its_removal_are_not_both_taken(process):
    ann = process.browser()
    code = await ann.host(password="old secret")
    path = f"/t/{code}/settings"
    fields = (await ann.get(path)).form("/settings", password="new secret", remove_password=1)
    reply = await ann.post(path, **fields)
    assert (reply.status, "not both" in reply.words) == (400, True)


async def test_the_sign_up_page_says_when_its_reader_is_signed_in_already(process):
    page = await (await account(process, "Ann")).get("/signup?next=/rules")
    assert page.soup.select_one(".resume")["href"] == "/rules"
    assert not (await process.browser().get("/signup")).soup.select(".resume")
