"""Lets `python -m tinkertable` do what `tinkertable` does."""

from tinkertable.cli import main

if __name__ == "__main__":
    main()
