"""What a recovery code looks like: making one, hashing it, and finding it in what was typed."""

import hashlib
import re
import secrets
import unicodedata

SYMBOLS = "0123456789ACEFHJKMNPRTVWXY"
"""No two are easily confused, in print or by hand. Twenty of them are 94 bits."""
_GROUPS, _GROUP_LENGTH = 5, 4
_LENGTH = _GROUPS * _GROUP_LENGTH
_MISREAD = str.maketrans("ODQILZSGBU", "000112568V")
_MOST_READ = 200
"""Room for a label around the code. Fewer than 100 runs of words in it can be tried."""


def new_code() -> str:
    return "-".join(
        "".join(secrets.choice(SYMBOLS) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS)
    )


def code_hash(player_id: str, code: str) -> str:
    """A fast hash is enough, because a code is random and far too long to search for."""
    return hashlib.sha256(f"{player_id} {code.replace('-', '')}".encode()).hexdigest()


def readings(typed: str) -> list[str]:
    """Each run of whole words that is as long as a code, so that a pasted label does no harm."""
    plain = unicodedata.normalize("NFKC", typed[:_MOST_READ]).upper().translate(_MISREAD)
    words, found = re.findall(r"[0-9A-Z]+", plain), []
    for first in range(len(words)):
        run = ""
        for word in words[first:]:
            run += word
            if len(run) >= _LENGTH:
                break
        if len(run) == _LENGTH:
            found.append(run)
    return found
