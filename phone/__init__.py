"""Builds the static files that put Roadcall on a phone. `roadcall.hosts.browser` is the part that runs there."""
