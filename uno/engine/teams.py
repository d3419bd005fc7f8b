"""Who plays with whom. Partners sit opposite each other, and without them each seat is a team."""

from uno.engine.refusal import N_, NotNowError
from uno.engine.rules import MAX_SEATS, HouseRule, Rules

PARTNER_RULES = (HouseRule.PARTNERS, HouseRule.OPEN_PARTNERS)
PARTNER_SEATS = range(4, MAX_SEATS + 1, 2)


def team_of(rules: Rules, seats: int, seat: int) -> int:
    """From 0: the lower of the team's seats."""
    return seat % (seats // 2) if rules.partners else seat


def opposite(seats: int, seat: int) -> int:
    return (seat + seats // 2) % seats


def partner_of(rules: Rules, seats: int, seat: int) -> int | None:
    return opposite(seats, seat) if rules.partners else None


def seats_short(rules: Rules, seats: int) -> int:
    """How many more players it takes for everyone to have a partner and another pair to face."""
    return min(it for it in PARTNER_SEATS if it >= seats) - seats if rules.partners else 0


def require_pairs(rules: Rules, seats: int) -> None:
    if seats_short(rules, seats):
        message = N_("Partners takes 4, 6, 8 or 10 players, not %(seats)d. Add a bot.")
        raise NotNowError(message, seats=seats)
