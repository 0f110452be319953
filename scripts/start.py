"""Open the app, setting up whatever it needs: `python scripts/start.py [streamlit flags]`."""

import sys

from environment import run

if __name__ == "__main__":
    sys.exit(run(["requirements.txt"], ["-m", "streamlit", "run", "app.py", *sys.argv[1:]]))
