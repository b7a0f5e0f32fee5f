"""Pages for the passengers' phones, served on the car's own network."""
