"""The words of Mille Bornes: its phrases, its example lines and its sentences."""
