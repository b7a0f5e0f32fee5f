"""Finding speech in sound, and turning it into words."""
