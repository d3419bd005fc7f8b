"""The headers that Chrome on Android sends to a table. Every one of them must be parsed."""

_ALWAYS = {
    "Connection": "keep-alive",
    "User-Agent": "Mozilla/5.0 (Linux; Android 14; Pixel 7) AppleWebKit/537.36"
    " (KHTML, like Gecko) Chrome/156.0.0.0 Mobile Safari/537.36",
    "sec-ch-ua": '"Not:A-Brand";v="8", "Chromium";v="156"',
    "sec-ch-ua-mobile": "?1",
    "sec-ch-ua-platform": '"Android"',
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-GB,en;q=0.9",
    "Sec-Fetch-Site": "same-origin",
}

PAGE = _ALWAYS | {
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,"
    "image/apng,*/*;q=0.8,application/signed-exchange;v=b3;q=0.7",
    "Upgrade-Insecure-Requests": "1",
    "Sec-Fetch-Dest": "document",
    "Sec-Fetch-Mode": "navigate",
    "Sec-Fetch-User": "?1",
}
FETCH = _ALWAYS | {"Accept": "*/*", "Sec-Fetch-Dest": "empty", "Sec-Fetch-Mode": "cors"}
STREAM = FETCH | {"Accept": "text/event-stream", "Cache-Control": "no-cache", "Pragma": "no-cache"}
HTMX_POST = FETCH | {
    "Accept": "text/html",
    "Content-Type": "application/x-www-form-urlencoded;charset=UTF-8",
    "Sec-Fetch-Mode": "same-origin",
    "HX-Request": "true",
    "HX-Request-Type": "partial",
    "HX-Boosted": "true",
    "HX-Source": "form#cards",
    "HX-Target": "div#toasts",
}
