"""What a game declares, and what it is given to do that with."""
