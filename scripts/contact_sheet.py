"""Put every avatar and reaction on one sheet, to judge them side by side.

Run with `python -m scripts.contact_sheet`. It writes screenshots/avatars.png.
"""

from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

from e2e.support.chromium import launch

ROOT = Path(__file__).resolve().parent.parent
SHEET = ROOT / "screenshots" / "avatars.png"
FOLDERS = ("avatars/animals", "avatars/oddities", "avatars/bots", "reactions")
DARK = ("#17122b", "#251d48")
FELTS = ("#8f1628", "#095c33", "#153f9e", "#8a5700")
STYLE = """
body { margin: 0; font: 12px sans-serif; }
div { display: flex; flex-wrap: wrap; gap: 8px; padding: 8px; }
figure { margin: 0; color: #8478bd; text-align: center; }
img { display: block; }
.silhouettes img { filter: brightness(0); }
"""


def picture(path, size):
    source = f"data:image/svg+xml;base64,{b64encode(path.read_bytes()).decode()}"
    caption = path.stem if size > 28 else ""
    return f'<figure><img src="{source}" width="{size}" height="{size}">{caption}</figure>'


def band(paths, size, background, kind=""):
    pictures = "".join(picture(path, size) for path in paths)
    return f'<div class="{kind}" style="background: {background}">{pictures}</div>'


def main():
    paths = [path for name in FOLDERS for path in sorted((ROOT / "static" / name).glob("*.svg"))]
    bands = [band(paths, 96, background) for background in (DARK[1], "#fff", FELTS[0])]
    bands += [band(paths, 28, background) for background in (*DARK, "#fff", *FELTS)]
    bands.append(band(paths, 28, "#fff", "silhouettes"))
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1484, "height": 800})
        page.set_content(f"<style>{STYLE}</style>{''.join(bands)}")
        page.screenshot(path=SHEET, full_page=True)
    print(f"Wrote {SHEET}")


if __name__ == "__main__":
    main()
