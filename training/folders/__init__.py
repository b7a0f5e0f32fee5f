"""Build the folders of recordings and talk from clones of their public sources."""
