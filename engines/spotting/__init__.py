"""The spotting game. Each move takes a state, and returns the events that follow or raises `Refusal`."""
