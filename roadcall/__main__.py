"""`python -m roadcall`."""

from roadcall.cli import main

if __name__ == "__main__":
    main()
