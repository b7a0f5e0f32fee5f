"""Mille Bornes. `make` turns a move into events, and `apply` turns an event into the next `Game`."""
