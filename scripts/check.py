"""Run the tests, setting up whatever they need: `python scripts/check.py [pytest arguments]`."""

import sys

from environment import run

TWO_AT_A_TIME = ["--numprocesses=2", "--dist=loadfile"]

if __name__ == "__main__":
    pytest = ["-m", "pytest", *TWO_AT_A_TIME, *sys.argv[1:]]
    sys.exit(run(["requirements.txt", "requirements-dev.txt"], pytest))
