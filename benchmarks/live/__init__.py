"""The whole program at real speed, and in a simulated cabin."""
