"""Words to meanings, and events to sentences."""
