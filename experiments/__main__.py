"""`python -m experiments TARGET...`: what the Makefile's table and row targets call."""

import argparse
import runpy
import sys
from pathlib import Path

from authorship.errors import InputError
from experiments import ROOT
from experiments.runner.display import print_cells, print_summary
from experiments.runner.provenance import fingerprint
from experiments.runner.rows import find_rows, select_rows
from experiments.runner.run import Options, run_rows
from experiments.runner.store import read_csv, write_csv

OVERRIDES = {"corpus": str, "split": str, "labels": str, "vectors": str, "seed": int, "epochs": int}
STATISTICS = {
    "table1": ("table1", "pair_statistics"),
    "sfgram-task1": ("sfgram", "stream_statistics"),
}


def parse(arguments: list[str] | None) -> tuple[list[str], Options]:
    parser = argparse.ArgumentParser(prog="python -m experiments")
    parser.add_argument("targets", nargs="+", help="tables, rows, or `beyond`")
    parser.add_argument("--results", type=Path, default=ROOT / "results")
    parser.add_argument("--folds", type=fold_numbers)
    parser.add_argument("--force", action="store_true")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--scheduler")
    for name, kind in OVERRIDES.items():
        parser.add_argument(f"--{name}", type=kind)
    given = vars(parser.parse_args(arguments))
    overrides = {name: value for name in OVERRIDES if (value := given.pop(name)) is not None}
    if overrides.get("epochs", 1) < 1 or overrides.get("seed", 0) < 0 or given["jobs"] == 0:
        parser.error("EPOCHS and JOBS start at 1, and SEED at 0")
    return given.pop("targets"), Options(overrides=overrides, **given)


def fold_numbers(listed: str) -> list[int]:
    return sorted({int(fold) for fold in listed.split(",")})


def print_statistics(corpus: str, function: str, options: Options) -> None:
    """Computed once, by the rule that holds for a fold."""
    script = ROOT / "experiments" / "corpus_statistics.py"
    settings = {k: v for k, v in options.overrides.items() if k == "vectors" and corpus == "table1"}
    path, current = options.folder / f"{corpus}-corpus.csv", fingerprint(script, settings)
    if not path.exists() or read_csv(path).fingerprint[0] != current:
        write_csv(
            runpy.run_path(str(script))[function](**settings).assign(fingerprint=current), path
        )
    print_cells(read_csv(path).drop(columns="fingerprint"), f"The {corpus} corpus")


def main(arguments: list[str] | None = None) -> None:
    targets, options = parse(arguments)
    rows = find_rows()
    try:
        chosen = select_rows(targets, rows)
        for target in targets:
            if target in STATISTICS and "corpus" not in options.overrides:
                print_statistics(*STATISTICS[target], options)
        for table, summary in run_rows(chosen, rows, options).items():
            print_summary(table, summary)
            print(f"Written to {options.folder / table}.csv")
    except InputError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command carries on from here.")


if __name__ == "__main__":
    main()
