"""The daily deal: its calendar, the choice of its cards, and how a result compares."""
