"""Words to sound, a clause at a time, from Piper or the system's voice."""
