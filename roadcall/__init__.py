"""An offline, hands-free voice referee for card games on car journeys."""
