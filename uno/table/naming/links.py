"""Tell whether a name or a title leads to a website.

A dot alone proves nothing: "Dr.Who", "ana.maria" and "v1.2" are names. What follows it decides.
"""

import regex

from uno.table.naming.plain_letters import plain_letters

# Endings that make a link of anything before them. They are also looked for behind "dot".
_BEST_KNOWN = "com|net|org|info|biz|xyz|example|io|gg|ly|me|co|cc|tv|ru|cn|tk|uk|br|de|es|pt"
_OTHER_ENDINGS = (
    "academy|adult|agency|app|art|asia|bar|best|bet|bid|bingo|blog|bond|bot|buzz|cafe|cam|cards|"
    "cash|casino|center|cfd|chat|city|click|cloud|club|company|cool|cyou|date|dating|deals|dev|"
    "digital|download|edu|email|events|exchange|finance|free|fun|fyi|game|games|gay|gift|gifts|"
    "global|gold|gov|group|guru|help|host|icu|invalid|lat|life|link|live|loan|lol|love|ltd|market|"
    "media|mobi|moe|money|monster|name|network|news|ninja|one|onion|online|ooo|page|party|pics|"
    "pizza|play|plus|poker|porn|press|pro|promo|pub|quest|rest|review|rip|rocks|run|sale|sbs|"
    "services|sex|sexy|shop|site|social|space|store|stream|studio|support|team|tech|test|tips|"
    "today|tools|top|trade|tube|uno|video|vip|webcam|website|wiki|win|work|world|wtf|xxx|zip|zone"
)
_ABBREVIATION = r"\p{L}|dr|dra|mr|mrs|ms|sr|sra|srta|st|sta|sto|prof|hr|fr|jr|lt|mt|no|nr|vol|vs"
_END = r"(?![\p{L}\p{N}])"
_DOTS = regex.compile(r"[\u0660\u06d4\u06f0\u0701\u0702\u3002\ua4f8\uff61]")
# Catalan and Japanese names have these, so they count only as much as a dot after a space.
_RAISED_DOTS = regex.compile(r"[\u00b7\u2022\u2219\u22c5\u2e31\u30fb]")
_SLASHES = regex.compile(r"[\u2044\u2215\u29f8]")
_LINK = regex.compile(
    rf"""
    :// | \bhttps?\b | \bwww\b | \d{{1,3}}(\.\d{{1,3}}){{3}}
    | \w\.({_BEST_KNOWN}){_END}
    # Any ending at all, if a path follows.
    | \w\.\p{{L}}{{2,}}/\w
    # Every country has an ending of two letters.
    | (?<!\b({_ABBREVIATION})|\b\d+)(?<=[\w-])\.([a-z]{{2}}|{_OTHER_ENDINGS}){_END}
    # A dot in brackets, or with a space before it. One with a space only after it ends a sentence.
    | \w\s*([(\[{{<]\s*\.\s*[)\]}}>]|\s\.)\s*({_BEST_KNOWN}){_END}
    | \w[.,]\s*(com|net|org)\W*($|/)
    # A dot in words. "Punto de" and "ponto de" are everyday Spanish and Portuguese.
    | \w\W+(d[o0]t|punkt|(punto|ponto)(?!\W+(de|es|me)\b))\W+({_BEST_KNOWN}){_END}
    | \w\s*dot(com|net|org){_END}
    """,
    regex.VERBOSE,
)


def holds_link(text: str) -> bool:
    plain = _SLASHES.sub("/", _RAISED_DOTS.sub(" .", plain_letters(_DOTS.sub(".", text))))
    return _LINK.search(plain.lower().replace("_", " ")) is not None
