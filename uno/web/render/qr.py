"""QR codes. One takes as long as twenty moves, so the latest are kept."""

import io
from functools import lru_cache

import segno

_BORDER = 3


def as_data_url(link: str) -> str:
    return str(_code(link).svg_data_uri(border=_BORDER))


def as_svg(link: str) -> bytes:
    image = io.BytesIO()
    _code(link).save(image, "svg", border=_BORDER, omitsize=True, xmldecl=False)
    return image.getvalue()


@lru_cache(256)
def _code(link: str) -> segno.QRCode:
    return segno.make_qr(link, error="m")
