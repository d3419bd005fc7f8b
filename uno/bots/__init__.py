"""Computer players, which see only their own seat's view, and the arena that compares them."""
