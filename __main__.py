"""The `splitstep` command: `streamlit run app.py`, from any folder."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    """Serve the app, passing every argument on to `streamlit run`.

    Streamlit reads the `.streamlit/config.toml` that lies beside `app.py`.
    """
    app = Path(__file__).resolve().with_name("app.py")
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="streamlit")


if __name__ == "__main__":
    main()
