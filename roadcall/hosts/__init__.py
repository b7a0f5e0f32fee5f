"""Each host only carries sound, text and taps in and out."""
