"""`make bench`: writes docs/results/speed.csv. Run it on a quiet machine."""

import argparse
import sys

import pandas as pd

from authorship.errors import InputError
from experiments.runner.display import print_cells
from experiments.runner.store import PUBLISHED, write_csv


def main() -> None:
    from benchmarks import reservoir, siamese

    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("--vectors", default="en_core_web_lg")
    vectors = parser.parse_args().vectors
    lines = []
    try:
        for benchmark in (reservoir, siamese):
            for line in benchmark.measure(vectors):
                print(f"{line['benchmark']}: {line['ratio']:.2f}", file=sys.stderr)
                lines.append(line)
    except InputError as error:
        sys.exit(f"error: {error}")
    write_csv(pd.DataFrame(lines), PUBLISHED / "speed.csv")
    print_cells(pd.DataFrame(lines), "Speed", f"Written to {PUBLISHED / 'speed.csv'}")


if __name__ == "__main__":
    main()
