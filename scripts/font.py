"""Remake `static/art/cards.woff2`, the font that draws the cards' faces, from `glyphs.svg`.

A face is two characters. A colour's letter takes no room and draws its shape, in the corner and as
a watermark. A symbol then draws itself, as the index and in the centre. Feature `ss01` rearranges
both for a card too small for that. Each character was chosen to stand in where fonts are blocked.
"""

import io
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pathops
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampSinceEpoch
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path
from fontTools.ttLib.tables._g_l_y_f import UNSCALED_COMPONENT_OFFSET

DRAWINGS = Path(__file__).with_name("glyphs.svg")
FONT = Path(__file__).parent.parent / "static" / "art" / "cards.woff2"

EM = 256
ASCENT = 224
MIDDLE = ASCENT - EM // 2
BOX = 240
"""The side of a drawing, which is 24 in the SVG."""
# Skia fits a stroke's curves to a quarter of a unit, so this sets how many points they take.
STROKE_SCALE = 2
_MADE = timestampSinceEpoch(0)  # Fixed, so that the same drawings give the same file.


class Stock(NamedTuple):
    """A face hangs from the top left inside the border, so that resizing a card shifts no text."""

    width: int
    border: float
    """As a share of the width."""


CARD = Stock(2 * EM, 0.04)
TILE = Stock(EM, 0)
"""Set in twice the size of type, which keeps it above a browser's minimum font size."""

# Where a colour's shape is drawn, as arguments for `row`.
WATERMARK = (0, 0.08, 0.82)
CORNER = (-0.28, -0.26, 0.16)
TOP = (0, -0.43, 0.4, TILE)


class Suit(NamedTuple):
    letter: str
    alone: str
    """The character for the shape by itself."""
    corner: str
    watermark: str


SUITS = {
    "circle": Suit("R", "●", "ffffffff", "00000033"),
    "star": Suit("Y", "★", "17122bff", "ffffff99"),
    "triangle": Suit("G", "▲", "ffffffff", "00000033"),
    "square": Suit("B", "■", "ffffffff", "00000033"),
    "heart": Suit("P", "♡", "ff6fb5ff", "ff6fb538"),
    "diamond": Suit("T", "◆", "22d3c5ff", "22d3c538"),
    "bolt": Suit("O", "↯", "ff9838ff", "ff983838"),
    "moon": Suit("V", "☾", "b08cffff", "b08cff38"),
}
SYMBOLS = {
    **{str(number): [f"n{number}"] for number in range(10)},
    **{sign: ["plus", f"n{number}"] for sign, number in zip("❶❷❹❺❻", "12456", strict=True)},
    "❿": ["plus", "n1", "n0"],
    "✦": ["wild"],
    "⊘": ["skip"],
    "⇄": ["reverse"],
    "↻": ["skip-everyone"],
    "⇊": ["discard-all"],
    "⇅": ["flip"],
    "⊛": ["roulette"],
    "?": ["draw-color"],
    "⇆": ["reverse-draw4"],
}


def outline(element):
    drawn, width = pathops.Path(), element.get("stroke-width")
    parse_path(element.get("d"), drawn.getPen())
    drawn = drawn.transform(STROKE_SCALE, 0, 0, STROKE_SCALE)
    if width:
        caps, joins = pathops.LineCap.ROUND_CAP, pathops.LineJoin.ROUND_JOIN
        drawn.stroke(float(width) * STROKE_SCALE, caps, joins, 4)
    drawn.convertConicsToQuads(0.12)
    pen, scale = TTGlyphPen(None), BOX / 24 / STROKE_SCALE
    into_em = (scale, 0, 0, -scale, (EM - BOX) / 2, MIDDLE + BOX / 2)
    pathops.simplify(drawn).draw(TransformPen(Cu2QuPen(pen, 1.5), into_em))
    return pen.glyph(dropImpliedOnCurves=True)


def row(drawings, x, y, size, stock=CARD):
    """Drawings side by side, centred `x` right of and `y` below a card's middle. In card widths."""
    scale = round(size * stock.width / BOX * 32) / 32
    up = ASCENT - (0.725 - stock.border + y) * stock.width - MIDDLE * scale
    for place, name in enumerate(drawings):
        across = 0.5 - stock.border + x + (place - (len(drawings) - 1) / 2) * size * 0.68
        yield name, (scale, 0, 0, scale, round(across * stock.width - EM / 2 * scale), round(up))


def composite(glyphs, *rows):
    pen = TTGlyphPen(glyphs)
    for parts in rows:
        for name, transform in parts:
            pen.addComponent(name, transform)
    glyph = pen.glyph()
    for component in glyph.components:
        component.flags = UNSCALED_COMPONENT_OFFSET
    return glyph


def card_extent():
    """Two points and no ink: a glyph in colour is clipped to the box of its plain outline."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, ASCENT - CARD.width * 3 // 2))
    pen.lineTo((CARD.width, ASCENT))
    pen.closePath()
    return pen.glyph()


def build():
    paths = ElementTree.parse(DRAWINGS).iterfind(".//{*}path")
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "space": TTGlyphPen(None).glyph()}
    glyphs |= {it.get("id"): outline(it) for it in paths}
    characters, layers = {" ": "space"}, {}
    colors = sorted({color for suit in SUITS.values() for color in (suit.corner, suit.watermark)})

    for part, spot in (("watermark", WATERMARK), ("corner", CORNER), ("top", TOP)):
        glyphs |= {f"{shape}.{part}": composite(glyphs, row([shape], *spot)) for shape in SUITS}

    glyphs["extent"], extent = card_extent(), [("extent", (1, 0, 0, 1, 0, 0))]
    faces, tiles = {}, {}
    for shape, suit in SUITS.items():
        characters |= {suit.letter: f"{shape}.face", suit.alone: shape}
        # A browser without colour fonts draws these plain outlines in place of the layers.
        faces[f"{shape}.face"] = composite(glyphs, extent, row([shape], *CORNER))
        tiles[f"{shape}.tile"] = composite(glyphs, extent, row([shape], *TOP))
        corner, watermark = colors.index(suit.corner), colors.index(suit.watermark)
        layers[f"{shape}.face"] = [(f"{shape}.watermark", watermark), (f"{shape}.corner", corner)]
        layers[f"{shape}.tile"] = [(f"{shape}.top", corner)]
    for character, drawings in SYMBOLS.items():
        name, more = f"u{ord(character):x}", len(drawings) - 1
        characters[character] = f"{name}.face"
        index = row(drawings, -0.28 + more * 0.07, -0.5, (0.24, 0.22, 0.2)[more])
        faces[f"{name}.face"] = composite(
            glyphs, index, row(drawings, 0, 0.07, (0.54, 0.39, 0.29)[more])
        )
        tiles[f"{name}.tile"] = composite(
            glyphs, row(drawings, 0, 0.28, (0.7, 0.6, 0.42)[more], TILE)
        )
    glyphs |= faces | tiles

    builder = FontBuilder(EM)
    builder.updateHead(created=_MADE, modified=_MADE)
    builder.font.recalcTimestamp = False
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(character): name for character, name in characters.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {name: (0 if name in layers else EM, it.xMin) for name, it in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=ASCENT, descent=ASCENT - EM)
    builder.setupNameTable({"familyName": "Cards", "styleName": "Regular"}, mac=False)
    builder.setupOS2(
        version=4,
        fsType=0,
        fsSelection=0b1100_0000,  # Regular, and lines are spaced by the next two figures.
        sTypoAscender=ASCENT,
        sTypoDescender=ASCENT - EM,
        usWinAscent=ASCENT,
        usWinDescent=CARD.width * 3 // 2 - ASCENT,
    )
    builder.setupPost(keepGlyphNames=False)
    builder.setupCOLR(layers)
    builder.setupCPAL([[tuple(byte / 255 for byte in bytes.fromhex(it)) for it in colors]])
    old, new = (" ".join(f"\\{name}" for name in it) for it in (faces, tiles))
    builder.addOpenTypeFeatures(f"feature ss01 {{ sub [{old}] by [{new}]; }} ss01;")
    builder.font.flavor = "woff2"
    builder.save(packed := io.BytesIO())
    return packed.getvalue()


if __name__ == "__main__":
    print(f"{FONT.name}: {FONT.write_bytes(build())} bytes")
