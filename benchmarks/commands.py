"""`make bench-commands`: whole commands, from start to exit. Writes docs/results/commands.csv."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

from authorship.corpora.speeches import read_presidents
from authorship.examples import write_examples
from experiments import ROOT
from experiments.runner.display import print_cells
from experiments.runner.store import PUBLISHED, write_csv

PAIRS = 10_000
TABLE = "experiments table1-baseline --corpus demo --results results"
COMMANDS = {  # each is run after `python -m`
    "hrsn verify, two speeches": "hrsn verify clinton/1994.txt questioned.txt",
    "hrsn verify, with a report": "hrsn verify clinton/1994.txt questioned.txt --report r.html",
    "hrsn verify, a 10 MB text": "hrsn verify large.txt questioned.txt",
    "hrsn score, 10,000 pairs of 2,000 and 800 words": "hrsn score pairs.jsonl -o answers.jsonl",
    "esn train, 23,000 words": "esn train --known clinton --others others -o clinton.model",
    "esn locate, three speeches": "esn locate clinton.model stream.txt",
    "esn locate, a 10 MB text": "esn locate clinton.model large.txt",
    "a finished table, printed again": TABLE,
}


def write_inputs(folder: Path) -> None:
    write_examples(folder)
    text = "\n".join(paragraph for president in read_presidents() for paragraph in president.texts)
    (folder / "large.txt").write_text(text[:10_000_000], encoding="utf-8")
    words = text.split()
    with (folder / "pairs.jsonl").open("w") as file:
        for at in range(0, 150 * PAIRS, 150):
            pair = " ".join(words[at : at + 2000]), " ".join(words[at + 9000 : at + 9800])
            print(json.dumps({"id": at, "pair": pair}), file=file)


def seconds(line: str, folder: Path) -> float:
    started = time.perf_counter()
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", *line.split()]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return round(time.perf_counter() - started, 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_inputs(Path(scratch))
        seconds(TABLE, Path(scratch))
        lines = [(name, seconds(line, Path(scratch))) for name, line in COMMANDS.items()]
    table = pd.DataFrame(lines, columns=["command", "seconds"])
    write_csv(table, PUBLISHED / "commands.csv")
    print_cells(table, "Whole commands")
