"""The words of the spotting game: its phrases, its example lines and its sentences."""
