"""Join, minify and compress the static files at start-up, so that there is no build step."""

import base64
import gzip
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import brotli
import rcssmin
import rjsmin

from uno.web.paths import LOCALES, PACKAGE, STATIC, TEMPLATES

_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_STYLESHEETS = (
    "app",
    "no-script",
    "secondary",
    "replay",
    "gathering",
    "one-room",
    "screen",
    "heat",
    "standings",
    "wide",
    "projector",
    "solo",
    "daily",
    "review",
    "play-now",
    "admin",
)
# The files of `static/js` and of its `table/`, in the order that they and their listeners run.
_SCRIPTS = ("dom", "device", "history", "requests", "share")
_TABLE_SCRIPTS = (
    *("taps", "lag", "frames", "scroll", "clock", "chat", "tips", "drag", "keys", "motion"),
    *("notify", "once", "overlays", "posts", "sound", "tabs", "transport"),
)
_SCREEN_SCRIPTS = ("frames", "clock", "chat", "motion", "posts", "sound", "transport")
_IMPORT = re.compile(r'@import "([\w/-]+\.css)";')
_ART = re.compile(r'url\("(?:\.\./)+art/([\w/-]+\.\w+)(?:\?color=(\w+))?"\)')
# Unlike the other artwork, an avatar is fetched only by a page that shows it.
_AVATAR = '[data-avatar="{0}"]{{background-image:url({0}.svg)}}'


class Asset(NamedTuple):
    content_type: str
    bodies: dict[str, bytes]
    """By content encoding, the smallest first."""


class Assets(NamedTuple):
    build: str
    """Changes with any code, template, catalogue or static file."""
    files: dict[str, Asset]
    worker: str
    """The service worker's source, which is served from the root so that it sees every page."""

    def url(self, root: str, name: str) -> str:
        return f"{root}/static/v/{self.build}/{name}"


@cache
def load_assets() -> Assets:
    contents = {f"{name}.css": _stylesheet(f"{name}.css").encode() for name in _STYLESHEETS}
    avatars = sorted(STATIC.glob("avatars/*/*.svg"))
    for name in ("app.css", "screen.css"):  # A page starts from one or the other.
        contents[name] += "".join(_AVATAR.format(it.stem) for it in avatars).encode()
    contents |= {it.name: it.read_bytes() for it in avatars}
    contents |= {name: script.encode() for name, script in _scripts().items()}
    contents["retry.js"] = rjsmin.jsmin(_text(STATIC / "retry.js")).encode()
    contents |= {it.name: it.read_bytes() for it in STATIC.glob("icons/*") if it.suffix in _TYPES}
    files = {name: _asset(name, body) for name, body in contents.items()}
    return Assets(_build(), files, rjsmin.jsmin(_text(STATIC / "worker.js")))


def _stylesheet(name: str) -> str:
    """Imports and artwork are inlined, so that a page needs one request for all of it."""
    folder = STATIC / "css"
    css = _IMPORT.sub(lambda found: _text(folder / found[1]), _text(folder / name))
    return _ART.sub(lambda found: f'url("{_data_url(*found.groups())}")', rcssmin.cssmin(css))


def _data_url(name: str, color: str | None) -> str:
    """An SVG is drawn in `color` wherever it says `currentColor`."""
    path = STATIC / "art" / name
    if path.suffix == ".woff2":
        return f"data:font/woff2;base64,{base64.b64encode(path.read_bytes()).decode()}"
    svg = " ".join(_text(path).split()).replace("> <", "><")
    svg = svg.replace('"', "'").replace("currentColor", f"#{color or '000'}")
    return "data:image/svg+xml," + quote(svg, safe=" '/:=<>,()")


def _scripts() -> dict[str, str]:
    """Each of our files has a scope of its own, and those of a script share the object `uno`."""

    def blocks(folder: str, *names: str) -> str:
        return "".join("{\n" + _text(STATIC / folder / f"{name}.js") + "}" for name in names)

    def joined(ours: str) -> str:
        return f'(()=>{{"use strict";const uno={{}};{rjsmin.jsmin(ours)}}})();\n'

    htmx, everywhere = _text(STATIC / "vendor/htmx.min.js") + "\n;", blocks("js", *_SCRIPTS)
    at_a_table = "if(uno.table){" + blocks("js/table", *_TABLE_SCRIPTS) + "}"
    on_a_screen = blocks("js/table", *_SCREEN_SCRIPTS) + blocks("js/own-pages", "screen")
    return {
        "app.js": htmx + joined(everywhere + at_a_table),
        "screen.js": htmx + joined(everywhere + on_a_screen),
        "daily.js": joined(blocks("js", "dom") + blocks("js/own-pages", "daily")),
        "seats.js": joined(blocks("js", "dom") + blocks("js/own-pages", "seats")),
        "tournament.js": joined(blocks("js", "dom") + blocks("js/own-pages", "tournament")),
    }


def _asset(name: str, body: bytes) -> Asset:
    bodies = {"identity": body}
    if not name.endswith(".png"):
        bodies = {"br": brotli.compress(body), "gzip": gzip.compress(body, mtime=0), **bodies}
    return Asset(_TYPES[Path(name).suffix], bodies)


def _build() -> str:
    files = [
        *PACKAGE.rglob("*.py"),
        *LOCALES.glob("*.po"),
        *TEMPLATES.rglob("*"),
        *STATIC.rglob("*"),
    ]
    digests = sorted(hashlib.sha256(it.read_bytes()).digest() for it in files if it.is_file())
    return hashlib.sha256(b"".join(digests)).hexdigest()[:10]


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
