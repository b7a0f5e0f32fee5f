"""Teaching a network where one person's turn ends and the next begins. See docs/training.md."""
