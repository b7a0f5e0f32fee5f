"""Simulated journeys of the spotting game."""
