"""Which language a visitor reads, and its catalogue."""

import gettext
import io
from functools import cache, lru_cache

from babel import Locale
from babel.core import get_global, parse_locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from quart import request
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from uno.web.paths import LOCALES

COOKIE = "language"
DEFAULT = "en"
_LONGEST_HEADER = 500
LANGUAGES = (DEFAULT, *sorted(path.stem for path in LOCALES.glob("*.po")))


def current_language() -> str:
    chosen = request.cookies.get(COOKIE)
    return chosen if chosen in LANGUAGES else _preferred(request.headers.get("Accept-Language"))


@cache
def own_name(language: str) -> str:
    name = str(Locale.parse(language).display_name)
    return name[:1].upper() + name[1:]


def best_for(tag: str) -> str | None:
    """The catalogue for someone who reads `tag`, such as "pt-PT" or "zh-TW", if there is one."""
    try:
        wanted = _spelt_out(tag)
    except ValueError:
        return None
    offered = {it: _spelt_out(it) for it in LANGUAGES}
    readable = [it for it in LANGUAGES if offered[it][:2] == wanted[:2]]
    # That region's own, or else the one that names no region, which sorts first.
    return min(readable, key=lambda it: (offered[it][2] != wanted[2], it), default=None)


def translations(language: str) -> gettext.NullTranslations:
    """Catalogues are compiled as they are first needed, so there is no build step."""
    if language == DEFAULT:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@lru_cache(256)
def _preferred(header: str | None) -> str:
    accepted = parse_accept_header(header and header[:_LONGEST_HEADER], LanguageAccept)
    wanted = (tag for tag, quality in sorted(accepted, key=lambda it: -it[1]) if quality)
    return next(filter(None, map(best_for, wanted)), DEFAULT)


def _spelt_out(tag: str) -> tuple[str, str | None, str | None]:
    """A tag's language, the script that it is most likely written in, and its region if named."""
    language, region, script, *_ = parse_locale("_".join(tag.replace("-", "_").split("_")[:3]))
    likely = get_global("likely_subtags")
    usual = likely.get(f"{language}_{region}") or likely.get(language) or language
    return language, script or parse_locale(usual)[2], region
