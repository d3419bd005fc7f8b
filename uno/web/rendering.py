"""Jinja, one environment for each language, and the cache of rendered regions."""

import re
from collections.abc import MutableMapping
from datetime import UTC, datetime
from functools import cache, lru_cache, partial
from gettext import NullTranslations
from typing import Any

from babel.dates import format_date
from babel.numbers import format_decimal
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from uno.engine.rules import MAX_SEATS, OFFERED_IN
from uno.table.options import preset_rules
from uno.table.powers import Power
from uno.web.assets import load_assets
from uno.web.folders import TEMPLATES
from uno.web.language import translations
from uno.web.narration import narrate
from uno.web.regions import Region, Stage
from uno.web.scenes import LOG_SLOTS
from uno.web.stencils import CUTS, as_format, blank
from uno.web.words import Words

_CACHED_REGIONS = 4096
_CACHED_STAGES = 512
_LATEST_REGIONS = 128
_BETWEEN_TAGS = re.compile(r"(?<=[>}])\s*\n\s*(?=<|\{[%#{])")
_FIXED_TEXT = re.compile(r"""\b_\((["'])([^"'\\]+)\1\)""")
_LINE_BREAK = re.compile(r"\s*\n\s*")


class Compact(Extension):
    """Drop the templates' indentation, which would otherwise be most of every frame.

    A line break between two tags or expressions goes; any other becomes one space.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        if name and not name.endswith(".html"):
            return source
        return _LINE_BREAK.sub(" ", _BETWEEN_TAGS.sub("", source.strip()))


class Translated(Extension):
    """Translate fixed strings as a template is compiled, since each language has its own Jinja."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        words: Any = self.environment.globals["words"]
        return _FIXED_TEXT.sub(lambda found: repr(words.gettext(found[2]) % {}), source)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own `ChainMap` is walked at each render and import, and costs more than both."""
        return {**self.globals, **(d or {})}


class Renderer:
    def __init__(self, language: str, catalogue: NullTranslations) -> None:
        self.language = language
        self.words = Words(catalogue)
        # Not Quart's environment: rendering synchronously is several times cheaper.
        self._jinja = _Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            auto_reload=False,
            undefined=StrictUndefined,
            extensions=["jinja2.ext.i18n", Compact, Translated],
        )
        self._jinja.install_gettext_translations(catalogue, newstyle=True)  # type: ignore[attr-defined]
        self.html = lru_cache(_LATEST_REGIONS, typed=True)(self._html)
        """A table's readers ask one after another, and mostly for the same regions."""
        self._cached = lru_cache(_CACHED_REGIONS, typed=True)(self.fresh_region)
        """A region's HTML depends on its input alone, so equal inputs share one rendering."""
        self._stencil = lru_cache(_CACHED_REGIONS, typed=True)(self._fresh_stencil)
        self._stage = lru_cache(_CACHED_STAGES)(self._fresh_stage)
        self._template = cache(self._jinja.get_template)
        self._jinja.globals.update(
            each=self._each,
            language=language,
            words=self.words,
            narrate=partial(narrate, self.words),
            asset=load_assets().url,
            Power=Power,
            offered_in=OFFERED_IN,
            preset_rules=preset_rules,
            day=lambda when: format_date(datetime.fromtimestamp(when, UTC), locale=language),
            number=lru_cache(1024)(partial(format_decimal, locale=language)),
            max_seats=MAX_SEATS,
            log_slots=LOG_SLOTS,
            zip=zip,
        )

    def render(self, template: str, /, **context: Any) -> Markup:
        return Markup(self._template(template).render(context))

    def region(self, region: Region) -> Markup:
        """For a page to hold. A frame joins the plain strings of `html`."""
        return Markup(self.html(region))

    def _html(self, region: Region) -> str:
        cutter = CUTS.get(type(region))
        if cutter and (cut := cutter(region, self._cached)):
            return self._stencil(cut[0]).format(*cut[1])
        return self._cached(region)

    def stage(self, stage: Stage, regions: dict[str, str]) -> str:
        return self._stage(stage, tuple(regions)).format_map(regions)

    def fresh_region(self, region: Region, **context: Any) -> str:
        return self._template(_template_for(type(region))).render(it=region, **context)

    def _fresh_stencil(self, shape: Region) -> str:
        return as_format(self.fresh_region(shape))

    def _fresh_stage(self, stage: Stage, names: tuple[str, ...]) -> str:
        return as_format(self.fresh_region(stage, regions={it: blank(it) for it in names}))

    def _each(self, regions: tuple[Region, ...] | str) -> str:
        """In a shape, a blank stands for them all."""
        return regions if isinstance(regions, str) else Markup("".join(map(self.html, regions)))


@cache
def renderer_for(language: str) -> Renderer:
    return Renderer(language, translations(language))


@cache
def _template_for(kind: type) -> str:
    name = re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()
    return f"regions/{name}.html"
