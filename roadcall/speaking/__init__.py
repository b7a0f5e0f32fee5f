"""From replies to the loudspeaker."""
