"""`python -m roadcall`."""

from roadcall.hosts.cli import main

if __name__ == "__main__":
    main()
