"""A simulated family, which plays whole games and talks all the while. docs/training.md describes it."""
