"""Jinja, with one environment for each language, and the cache of rendered regions."""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from gettext import NullTranslations
from typing import Any, cast

from babel.dates import format_datetime, format_timedelta
from babel.numbers import format_decimal
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from uno.engine.rules import MAX_SEATS, OFFERED_IN, Mode
from uno.engine.teams import PARTNER_RULES
from uno.table.match import HIGHEST_TARGET
from uno.table.naming.text import CHAT_LENGTH, NAME_LENGTH, TITLE_LENGTH
from uno.table.options import is_built_in, preset_rules
from uno.table.powers import Power
from uno.web import context
from uno.web.paths import TEMPLATES
from uno.web.render.assets import load_assets
from uno.web.render.bulletin import notice_text, renaming_from, renaming_to
from uno.web.render.presenter import LOG_SLOTS
from uno.web.render.regions.registry import OWN_CACHE_OF, TEMPLATE_OF, Region
from uno.web.text.labels import Labels
from uno.web.text.language import current_language, translations
from uno.web.text.lessons import LESSONS
from uno.web.text.moves import name_move
from uno.web.text.names import isolated, stem_and_tail
from uno.web.text.narration import narrate
from uno.web.text.story import tell, tell_highlight

_CACHED_REGIONS = 2048
_INDENT = re.compile(r"\n\s*")


class Renderer:
    def __init__(self, language: str, catalogue: NullTranslations, root: str = "") -> None:
        self.language = language
        self.labels = Labels(catalogue)
        # Not Quart's environment, which is one for all languages and needs an app context.
        self._jinja = Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            auto_reload=False,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            extensions=["jinja2.ext.i18n"],
        )
        self._jinja.install_gettext_translations(catalogue, newstyle=True)  # type: ignore[attr-defined]
        # A region's HTML depends on its input alone, so equal inputs can share one rendering.
        # `typed`, because regions are tuples, and two kinds could hold the same values.
        self._shared_cache = lru_cache(_CACHED_REGIONS, typed=True)(self._draw)
        self._own_caches = {it: lru_cache(size)(self._draw) for it, size in OWN_CACHE_OF.items()}
        self._macro = cache(self._load_macro)
        self._jinja.filters["region"] = self.region
        self._jinja.filters.update(isolated=isolated, stem_and_tail=stem_and_tail)
        self._jinja.globals.update(
            language=language,
            labels=self.labels,
            narrate=partial(narrate, self.labels),
            tell=partial(tell, self.labels),
            tell_highlight=partial(tell_highlight, self.labels),
            name_move=partial(name_move, self.labels),
            lessons=LESSONS,
            root=root,
            asset=partial(load_assets().url, root),
            Power=Power,
            offered_in=OFFERED_IN,
            partner_rules=PARTNER_RULES,
            preset_rules=preset_rules,
            is_built_in=is_built_in,
            # Not a date, since the server does not know the reader's time zone.
            ago=lambda seconds: format_timedelta(
                -max(seconds, 1), threshold=1, add_direction=True, locale=language
            ),
            from_now=partial(format_timedelta, add_direction=True, locale=language),
            lasting=partial(format_timedelta, threshold=1, locale=language),
            in_utc=partial(format_datetime, format="yyyy-MM-dd HH:mm 'UTC'", locale=language),
            longest={"name": NAME_LENGTH, "title": TITLE_LENGTH, "chat": CHAT_LENGTH},
            number=partial(format_decimal, locale=language),
            highest_target=HIGHEST_TARGET,
            no_mercy=Mode.NO_MERCY,
            max_seats=MAX_SEATS,
            notice_text=notice_text,
            renaming_from=renaming_from,
            renaming_to=renaming_to,
            log_slots=LOG_SLOTS,
            zip=zip,
        )

    def render(self, template: str, /, **values: Any) -> Markup:
        return Markup(self._jinja.get_template(template).render(values))

    def region(self, region: Region) -> Markup:
        return self._own_caches.get(type(region), self._shared_cache)(region)

    def stage(self, stage: Region, regions: dict[str, Markup]) -> Markup:
        return self._draw(stage, regions)

    def _draw(self, region: Region, *more: object) -> Markup:
        """On one line: streams are not compressed, and indentation would be a fifth of them."""
        return Markup(_INDENT.sub(" ", self._macro(type(region))(region, *more)).strip())

    def _load_macro(self, kind: type) -> Callable[..., str]:
        """Calling a macro spares Jinja the new context, and the imports, of a whole render."""
        module: Any = self._jinja.get_template(TEMPLATE_OF[kind]).module
        return cast(Callable[..., str], module.draw)


def renderer() -> Renderer:
    """The one for this request's language."""
    return renderer_for(current_language(), context.root())


@cache
def renderer_for(language: str, root: str = "") -> Renderer:
    return Renderer(language, translations(language), root)
