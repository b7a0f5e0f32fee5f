"""The conversation: readings in, replies out, with everything saved in between."""
