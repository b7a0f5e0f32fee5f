"""The microphone and the loudspeaker.

Each PortAudio stream runs in a process of its own. A driver that hangs or aborts when its device is pulled out then
costs only that process, a new one sees the devices afresh, and recognition cannot starve the sound. Nothing is
imported here, which keeps those processes small.
"""
