"""`python -m experiments.analyses NAME`: run one analysis, and print what it found."""

import argparse
import sys
from importlib import import_module
from pathlib import Path

from authorship.errors import InputError
from experiments import ROOT
from experiments.runner.display import print_cells


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m experiments.analyses")
    parser.add_argument("name")
    parser.add_argument("--results", type=Path, default=ROOT / "results")
    given = parser.parse_args()
    analysis = import_module(f"experiments.analyses.{given.name.replace('-', '_')}")
    try:
        print_cells(analysis.run(given.results), given.name)
    except InputError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
