"""`python -m floorbots`, and the `floorbots` command."""

from controller.cli.main import main

__all__ = ["main"]

if __name__ == "__main__":
    main()
