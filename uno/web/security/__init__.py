"""Who is asking, and what they may do how often."""
