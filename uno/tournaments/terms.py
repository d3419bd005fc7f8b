"""Check what the organiser has chosen, and say how long it will take."""

from math import ceil

from uno.engine.refusal import N_, InvalidError
from uno.table import options
from uno.table.model import Options
from uno.tournaments.model import BREAK_SECONDS, Terms

MOST_HEATS = 10
MOST_MINUTES = 60
HEATS_PROBLEM = N_("A tournament has from 1 to 10 heats.")
MINUTES_PROBLEM = N_("A heat lasts from 1 to 60 minutes.")


def checked(terms: Terms) -> Terms:
    if not 1 <= terms.heats <= MOST_HEATS:
        raise InvalidError(HEATS_PROBLEM)
    if not 1 <= terms.minutes <= MOST_MINUTES:
        raise InvalidError(MINUTES_PROBLEM)
    if options.checked(table_options(terms), chosen_code=False).rules.partners:
        raise InvalidError(N_("A tournament cannot be played with partners."))
    return terms


def table_options(terms: Terms) -> Options:
    """Chat is quick phrases only, since no host is there to keep order."""
    return Options(
        terms.mode,
        terms.title,
        terms.turn_seconds,
        private=True,
        free_text=False,
        house_rules=terms.house_rules,
    )


def longest_minutes(terms: Terms) -> int:
    """With the final and the breaks, if every heat uses all of its time and nobody pauses."""
    return (terms.heats + 1) * terms.minutes + ceil(terms.heats * BREAK_SECONDS / 60)
