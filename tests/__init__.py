import os

os.environ["ROADCALL_STEADY_VOICE"] = "1"  # before the voice is imported: no test may pass or fail by chance
