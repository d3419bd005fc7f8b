"""Choosing a language, and keeping every catalogue whole and current."""

import gettext
import re
import shutil
from copy import copy
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from scripts.translations import extract, read
from tests.support.accounts import account
from tests.support.browser import HTMX, Reply
from tests.support.night import Night
from tests.support.parents import Event, Group
from tests.support.positions import random_mix, random_walk
from tests.support.tables import ask, gather
from uno.engine.rules import Mode, rules_for
from uno.web.render import jinja
from uno.web.render.frames import FrameDiffer
from uno.web.render.jinja import Renderer, renderer_for
from uno.web.text import language as languages
from uno.web.text.language import LANGUAGES

catalogues = pytest.mark.parametrize("language", ["es", "pt", "de"])


@pytest.fixture(scope="module")
def marked():
    return {message.id for message in extract() if message.id}


def forms(text):
    return (text,) if isinstance(text, str) else text


def test_there_are_four_languages():
    assert set(LANGUAGES) == {"en", "es", "pt", "de"}


@catalogues
def test_a_catalogue_has_every_string_and_no_other(language, marked):
    """If this fails, run `make translations` and fill in what it reports."""
    catalogue = read(language)
    done = {it.id for it in catalogue if it.id and not it.fuzzy and it.string and all(it.string)}
    assert done == marked == {it.id for it in catalogue if it.id}
    assert not catalogue.obsolete


@catalogues
def test_a_translation_keeps_its_placeholders_and_adds_no_markup(language):
    for message in filter(lambda it: it.id, read(language)):
        wanted = set(re.findall(r"%\(\w+\)\w", forms(message.id)[0]))
        for text in forms(message.string):
            assert set(re.findall(r"%\(\w+\)\w|[%<>\"&]", text)) == wanted, text


@pytest.mark.parametrize(
    ("language", "counts"),
    [
        ("en", "0 cards,1 card,2 cards"),
        ("es", "0 cartas,1 carta,2 cartas"),
        ("pt", "0 cartas,1 carta,2 cartas"),
        ("de", "0 Karten,1 Karte,2 Karten"),
    ],
)
def test_plurals(language, counts):
    plural = renderer_for(language).labels.ngettext
    said = [plural("%(num)d card", "%(num)d cards", num) % {"num": num} for num in range(3)]
    assert said == counts.split(",")


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("pt-BR, en;q=0.8", "pt"),
        ("fr-CH, fr;q=0.9, DE;q=0.7, en;q=0.5", "de"),
        ("en;q=0.2, es_419", "es"),
        ("de;q=0", "en"),
        ("ja, *;q=0.1", "en"),
        (";;q=x,", "en"),
    ],
)
async def test_the_browsers_preference_is_followed(process, header, language):
    reply = await process.browser(headers={"Accept-Language": header}).get("/")
    assert reply.soup.html["lang"] == language
    assert "Accept-Language" in reply.headers["Vary"]


async def test_the_switch_is_remembered_and_returns_to_the_page(process):
    sam = process.browser(headers={"Accept-Language": "es"})
    switch = next(it for it in (await sam.get("/rules?mode=flip")).buttons("/language"))
    reply = await sam.post("/language", **switch | {"language": "de"})
    assert reply.headers["Location"] == "/rules?mode=flip"
    assert "Max-Age" in reply.headers["Set-Cookie"]
    assert (await sam.get("/")).soup.html["lang"] == "de"
    assert (await sam.post("/language", language="tlh")).status == 400


async def test_each_reader_gets_frames_and_refusals_in_their_own_language(process):
    code, ann, bo = await gather(process, hands=["red-1 blue-2 blue-3", "green-4 green-6"])
    bo.headers["Accept-Language"] = "pt"
    async with ann.stream(code) as english, bo.stream(code) as portuguese:
        await english.frame(), await portuguese.frame()
        await ann.act(code, action="play", card="red-1")
        assert "You played red 1" in (await english.frame()).words
        assert "Ann jogou 1 vermelho" in (await portuguese.frame()).words
    assert (await bo.act(code, action="play", card="wild")).words == "Você não tem essa carta."
    await ask(bo, code, "leave")
    ann.headers["Accept-Language"] = "de"
    refusal = await ann.post(f"/t/{code}/settings", HTMX, mode="flip", rule="seven_zero")
    assert refusal.words == "Die Hausregel „Sieben und Null“ gibt es bei Flip nicht."


class Blanked(gettext.NullTranslations):
    """Takes the letters out of every marked string, so that any left on a page were not marked."""

    def gettext(self, message):
        words = (re.findall(r"%\(\w+\)\w", word) for word in message.split())
        return " ".join("".join(placeholders) + "·" for placeholders in words)

    def ngettext(self, singular, _plural, _count):
        return self.gettext(singular)


def unmarked(reply):
    soup = copy(reply.soup)
    for element in soup.select(
        ".languages, .link, .code, #heading small, .resume small, a[href^='/t/']"
    ):
        if not element.has_attr("class") or "button" not in element["class"]:
            element.clear()
    texts = [soup.get_text(" ")]
    texts += [
        it.get(name, "") for it in soup.find_all() for name in ("aria-label", "alt", "placeholder")
    ]
    without_seals = re.sub(r"\b[0-9a-f]{8}\b", "", " ".join(texts))
    return set(re.findall(r"[A-Za-z]{3,}", without_seals)) - {"UNO"}


@pytest.mark.parametrize("mode", list(Mode))
def test_every_word_in_a_frame_is_marked(mode):
    blanked, table = Renderer("en", Blanked()), Night(mode=mode).deal().join("W").table
    readers = {player: FrameDiffer(blanked, "") for player in "AW"}
    for seed in (1, 3):
        for state, _ in random_walk(rules_for(mode, random_mix(mode, Random(seed))), 3, seed):
            for player, reader in readers.items():
                html = reader.frame(replace(table, round=state), table.person(player), 0)
                assert unmarked(Reply(200, {}, html)) == set()


async def test_every_word_on_a_page_is_marked(process, monkeypatch):
    blanked = Renderer("en", Blanked())
    monkeypatch.setattr(jinja, "renderer_for", lambda *_: blanked)
    named, guest = await account(process, "A_1"), process.browser()
    code = await guest.join(await named.host(rule="stacking", target_score=500), "B")
    paths = [
        "/",
        "/signup",
        "/login",
        "/account",
        "/profile",
        "/avatar",
        "/leaderboard",
        "/offline",
        "/nowhere",
    ]
    paths += [f"/rules?mode={mode}" for mode in Mode]
    paths += [f"/t/{code}{it}" for it in ("", "/chat", "/menu", "/settings", "/rules", "/seat")]
    for browser in (named, guest, process.browser()):
        for path in paths:
            assert (path, unmarked(await browser.get(path))) == (path, set())


async def test_every_word_about_a_club_or_a_tournament_is_marked(process, monkeypatch):
    group = await Group.found(process, title="T")
    await group.sit("B", "C")
    await group.round("B")
    event = await Event.open(process, organiser=group["Ann"], club="thursday", title="", heats=1)
    blanked = Renderer("en", Blanked())
    monkeypatch.setattr(jinja, "renderer_for", lambda *_: blanked)
    paths = ["/clubs", "/tournaments", group.path, event.path, f"{event.path}?screen=1"]
    paths += [f"{group.path}/{it}" for it in ("settings", "season", "delete", "leave")]
    paths += [
        f"{event.path}/{it}" for it in ("settings", "end", "remove?target=1", "leave", "join")
    ]
    stages = (partial(event.order, "start"), event.play_heat, partial(event.order, "next"))
    for advance in (*stages, event.play_heat, event.status):
        for browser in (group["Ann"], event["Bo"], process.browser()):
            for path in paths:
                assert (
                    path,
                    unmarked(await browser.get(path)) - {"Ann", "thursday", "second", "ago"},
                ) == (
                    path,
                    set(),
                )
        await advance()


@pytest.mark.parametrize(
    ("header", "chosen"),
    [
        ("pt-BR,pt;q=0.9", "pt_BR"),
        ("pt-br", "pt_BR"),
        ("pt-PT", "pt"),
        ("pt", "pt"),
        ("zh-TW", "zh_Hant"),
        ("zh-Hant-HK", "zh_Hant"),
        ("zh-CN, de;q=0.5", "de"),
        ("de-CH-1996", "de"),
        ("*, x-klingon, -, 1", "en"),
    ],
)
async def test_a_catalogue_for_a_region_or_a_script_is_negotiated(
    process, monkeypatch, tmp_path, header, chosen
):
    added = ("en", "de", "pt", "pt_BR", "zh_Hant")
    for name in added[1:]:
        shutil.copy(languages.LOCALES / "pt.po", tmp_path / f"{name}.po")
    monkeypatch.setattr(languages, "LOCALES", tmp_path)
    monkeypatch.setattr(languages, "LANGUAGES", added)
    monkeypatch.setattr(languages, "_preferred", languages._preferred.__wrapped__)
    monkeypatch.setattr(jinja, "renderer_for", renderer_for.__wrapped__)
    tag, reader = chosen.replace("_", "-"), process.browser()
    assert (await reader.get("/rules", {"Accept-Language": header})).soup.html["lang"] == tag
    await reader.post("/language", language=chosen)
    assert (await reader.get("/rules")).soup.html["lang"] == tag
