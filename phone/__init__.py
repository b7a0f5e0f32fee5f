"""Builds the folder of static files that puts Roadcall on a phone. `roadcall.phone` is the part that runs there."""
