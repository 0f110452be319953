"""Run the tests, setting up whatever they need: `python scripts/check.py [pytest arguments]`."""

import sys

from environment import run

if __name__ == "__main__":
    sys.exit(run(["requirements.txt", "requirements-dev.txt"], ["-m", "pytest", *sys.argv[1:]]))
