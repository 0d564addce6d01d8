"""`make publish`: copy finished folds, and the analyses' CSVs, to docs/results."""

import re
import sys
from pathlib import Path

import pandas as pd

from experiments.runner.rows import PAPER_ROWS
from experiments.runner.store import PUBLISHED, read_csv, row_files, write_csv
from experiments.runner.summary import write_summary

PUBLISHED_VARIANT = re.compile(r"((labels|split)-[a-z]+_?)+")
SAME_METHOD = ["settings", "data_digest"]


def publish(results: Path, published: Path = PUBLISHED) -> None:
    if results.resolve() == published.resolve():
        return
    for path in results.glob("*.csv"):
        if path.stem not in PAPER_ROWS:
            published.mkdir(parents=True, exist_ok=True)
            path.copy_into(published)
    for table in PAPER_ROWS:
        for path in row_files(results, table):
            _merge_row(path, published / table / path.name)
        write_summary(published, table)
    for variant in results.glob("variants/*"):
        if PUBLISHED_VARIANT.fullmatch(variant.name):
            publish(variant, published / "variants" / variant.name)


def _merge_row(source: Path, target: Path) -> None:
    """Published folds that were not run again stay, if their settings and data are the same."""
    lines = read_csv(source)
    for fold, code in lines[["fold", "fingerprint"]].drop_duplicates().to_numpy():
        (folder := target.with_suffix("") / code).mkdir(parents=True, exist_ok=True)
        for detail in (source.with_suffix("") / code).glob(f"*-{fold}.csv"):
            if not detail.name.startswith("fold-"):
                detail.copy_into(folder)
    if target.exists():
        earlier = read_csv(target)
        alike = (earlier[SAME_METHOD].fillna("") == lines[SAME_METHOD].fillna("").iloc[0]).all(
            axis=1
        )
        lines = pd.concat([earlier[alike & ~earlier.fold.isin(lines.fold)], lines])
    write_csv(lines.sort_values("fold", kind="stable"), target)
    listed = set(zip(lines.fingerprint, lines.fold.astype(str), strict=True))
    for detail in target.with_suffix("").glob("*/*.csv"):
        if (detail.parent.name, detail.stem.rsplit("-", 1)[-1]) not in listed:
            detail.unlink()


if __name__ == "__main__":
    publish(Path(sys.argv[1]))
    print(f"Published to {PUBLISHED}. `make report` brings the docs up to date.")
