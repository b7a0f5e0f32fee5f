"""What the family keeps: the journal, the settings, their history and their voices."""
