"""Remake the PNG icons and link previews from the project's own SVG and CSS."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from e2e.support.chromium import launch
from uno.web.render.assets import load_assets

ICONS = Path("static/icons")
HANDS = {
    "preview": "red-7 yellow-skip wild green-reverse blue-draw2",
    "invitation": "yellow-3 blue-flip wild-draw4 teal-6 pink-draw5",
}
PREVIEW = """<style>{css}
body {{ height: 630px; display: grid; place-content: center; gap: 64px;
  background: radial-gradient(at 50% 30%, #5a37b4, #17122b 75%); }}
.logo {{ --w: 170px; padding: 0 }} .spread {{ --w: 124px }} i {{ animation: none !important }}
</style><span class="logo"><i class="red"></i><i class="yellow"></i><i class="green"></i>
<i class="blue"></i></span><span class="spread">{cards}</span>"""


def save(page, name, width, height, colors):
    page.set_viewport_size({"width": width, "height": height})
    image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    image.quantize(colors, Image.Quantize.MAXCOVERAGE, 2).save(ICONS / name, optimize=True)


def main():
    css = load_assets().files["app.css"].bodies["identity"].decode()
    svg = (ICONS / "icon.svg").read_text()
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.set_content(f'<body style="margin:0;background:#17122b;display:grid">{svg}')
        for size in (32, 192, 512):
            save(page, f"icon-{size}.png", size, size, 24)
        for name, hand in HANDS.items():
            cards = "".join(f'<i data-card="{card}"></i>' for card in hand.split())
            page.set_content(PREVIEW.format(css=css, cards=cards))
            save(page, f"{name}.png", 1200, 630, 256)


if __name__ == "__main__":
    main()
