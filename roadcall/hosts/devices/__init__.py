"""Joins a conversation to the microphone, the loudspeaker and sound files."""
