"""The seats, and what each may see. Nothing here knows of HTTP or threads."""
