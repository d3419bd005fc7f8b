"""Looking back on a finished round: how the chances moved, and what could have gone better."""
