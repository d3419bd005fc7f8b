"""How the static files are joined, and what they must hold."""

import io
import re

import pytest
import rjsmin
from fontTools.ttLib import TTFont

from scripts import font
from uno.web.paths import STATIC
from uno.web.render import assets
from uno.web.render.assets import load_assets


def test_the_build_changes_with_a_files_content(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "STATIC", tmp_path)
    builds = []
    for text in ("a {}", "b {}", "a {}"):
        (tmp_path / "app.css").write_text(text)
        builds.append(assets._build())
    assert builds[0] == builds[2] != builds[1]


def test_the_stylesheet_needs_no_other_file_but_avatars_and_no_file_is_forgotten():
    css = load_assets().files["app.css"].bodies["identity"].decode()
    assert "@import" not in css
    avatars = {it.stem for it in STATIC.glob("avatars/*/*")}
    assert set(re.findall(r'url\("?(\w*)', css)) == {"data", *avatars}
    sources = "".join(it.read_text() for it in STATIC.glob("css/**/*.css"))
    files = [*STATIC.glob("art/**/*.*"), *STATIC.glob("css/**/*.css")]
    assert {it.name for it in files if it.name not in sources} <= set(load_assets().files)


def test_the_font_is_made_from_todays_drawings():
    """Table by table, since another version of Brotli may pack the same font differently."""
    kept, made = (TTFont(io.BytesIO(it)).reader for it in (font.FONT.read_bytes(), font.build()))
    for table in ("cmap", "glyf", "hmtx", "COLR", "CPAL", "GSUB"):
        assert kept[table] == made[table], "Run: python -m scripts.font"


def test_the_script_is_within_25_kb_gzipped():
    assert len(load_assets().files["app.js"].bodies["gzip"]) <= 25_000


@pytest.mark.parametrize("path", sorted(STATIC.glob("js/**/*.js")), ids=lambda it: it.name)
def test_a_script_is_served_and_takes_exactly_the_helpers_that_it_uses(path):
    script = path.name if path.parent.name == "own-pages" else "app.js"
    served = load_assets().files[script].bodies["identity"].decode()
    code = rjsmin.jsmin(path.read_text())
    assert code in served
    if path.name != "dom.js":
        offered = re.search(r"Object\.assign\(uno,\{(.*?)\}", served)[1].split(",")
        taken, rest = re.fullmatch(r"const\{(.*?)\}=uno;(.*)", code, re.DOTALL).groups()
        names = re.findall(r"(?:(?<![\w.#-])|(?<=\.\.\.))\w+\b(?!:)", re.sub(r'".*?"', "", rest))
        assert set(taken.split(",")) == set(offered) & set(names)
