"""The hard bot's move for a seat, and the reason that tipped its choice."""

from uno.bots.advice.advising import Advice, advise, second_guess

__all__ = ["Advice", "advise", "second_guess"]
