"""Sound to meaning: the recognisers joined to the grammar."""
