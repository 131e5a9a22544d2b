"""``python -m hcteach``."""

from hcteach.cli import main

if __name__ == "__main__":
    main()
