"""Fitting what each piece of evidence is worth, on the simulated family's journeys."""
