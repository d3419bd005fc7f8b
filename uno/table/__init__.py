"""What surrounds a round: seats, host, clock and chat. Pure: time is an argument."""
