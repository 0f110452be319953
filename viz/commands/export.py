"""Write one file of a link's run, with no server and no browser."""

import argparse
import sys

from . import run

ENDINGS = """\
The end of FILE's name says what to write:
  .html            the offline player
  .md              the worked solution, with formulas in LaTeX
  solution.html    the worked solution, to print
  .svg, .dot       the finished tree
  .csv             the trace (visits.csv: a neuron's trace table)
  .py              a script that repeats the run

Example:
  splitstep export "/tree?data=weather&algorithm=c45" -o weather.html

Exit codes: 0 if the file was written, 1 if it could not be, 2 for wrong arguments."""


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="splitstep export",
        description=__doc__,
        epilog=ENDINGS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("link", metavar="LINK", help="a link or a whole address, in quotes")
    parser.add_argument("--table", metavar="FILE", help="a table to take the place of the link's")
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help="the file to write")
    options = parser.parse_args(arguments)

    def export() -> None:
        from ..view import show  # `--help` need not wait for pandas.

        view = show(options.link, table=options.table)
        for note in [*view.notes, *view.save(options.output)]:
            print(f"{parser.prog}: {note}", file=sys.stderr)

    return run(parser.prog, export)
