"""QR codes. One takes as long as twenty moves, so the latest are kept."""

import io
from functools import lru_cache

import segno
from quart import Response

_BORDER = 3


def as_data_url(link: str) -> str:
    return str(_code(link).svg_data_uri(border=_BORDER))


def as_response(link: str) -> Response:
    image = io.BytesIO()
    _code(link).save(image, "svg", border=_BORDER, light="#fff", omitsize=True, xmldecl=False)
    headers = {"Cache-Control": "private, max-age=3600"}
    return Response(image.getvalue(), headers=headers, content_type="image/svg+xml")


@lru_cache(256)
def _code(link: str) -> segno.QRCode:
    return segno.make_qr(link, error="m")
