"""Which language a visitor reads, and its catalogue."""

import gettext
import io
from functools import cache, lru_cache

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from quart import request
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from uno.web.paths import LOCALES

COOKIE = "language"
DEFAULT = "en"
LANGUAGES = (DEFAULT, *sorted(path.stem for path in LOCALES.glob("*.po")))


def current_language() -> str:
    chosen = request.cookies.get(COOKIE)
    return chosen if chosen in LANGUAGES else _preferred(request.headers.get("Accept-Language"))


@cache
def own_name(language: str) -> str:
    return str(Locale.parse(language).display_name).capitalize()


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
    # By the first part alone: "pt-BR, en;q=0.8" wants Portuguese, though only "en" is exact.
    accepted = sorted(parse_accept_header(header, LanguageAccept), key=lambda it: -it[1])
    wanted = (
        tag.lower().replace("_", "-").partition("-")[0] for tag, quality in accepted if quality
    )
    return next((language for language in wanted if language in LANGUAGES), DEFAULT)
