"""Table talk: quick phrases everywhere, free text only among people who were invited."""

from dataclasses import replace

from uno.engine.refusal import N_, InvalidError, NotAllowedError
from uno.table.model import ChatLine, Member, Options, Table

KEPT_LINES = 20

# Lines are stored by position in this list, so add to its end and never reorder it.
PHRASES = (
    N_("Nice one!"),
    N_("Ouch!"),
    N_("Good game"),
    N_("Your move"),
    N_("Sorry!"),
    N_("One more?"),
    N_("Hello!"),
    N_("Be right back"),
)


def allows_free_text(options: Options) -> bool:
    return options.private and options.free_text


def in_english(line: ChatLine) -> str:
    """What was typed, or the quick phrase untranslated."""
    return line.text if line.phrase is None else PHRASES[line.phrase]


def say(table: Table, member: Member, phrase: int | None, text: str, now: float) -> Table:
    if phrase is not None:
        if not 0 <= phrase < len(PHRASES):
            raise InvalidError(N_("That is not one of the quick phrases."))
        text = ""
    elif not table.options.private:
        raise NotAllowedError(N_("Public tables have quick phrases only."))
    elif not table.options.free_text:
        raise NotAllowedError(N_("The host has turned typed messages off."))
    elif not text:
        raise InvalidError(N_("Type a message first."))
    number = table.chat[-1].number + 1 if table.chat else 1
    line = ChatLine(
        number, member.id, member.name, now, phrase, text, member.account, member.avatar
    )
    return replace(table, chat=(*table.chat, line)[-KEPT_LINES:])
