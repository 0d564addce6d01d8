"""The runner as a researcher uses it: in a scratch copy of the project, on a tiny corpus."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pandas as pd
import pytest
from conftest import made_up_stream, made_up_text

from experiments import ROOT
from experiments.runner.store import read_csv

SCRIPT = """
import os, time
from pathlib import Path
from experiments.protocols.pairs import PairExperiment
from hrsn.halvani import HalvaniVerifier

class Watched(HalvaniVerifier):
    def _fit(self, train, development):
        with open("fits.log", "a") as log:
            print(os.getpid(), file=log)
        while Path("hold").exists() and len(Path("fits.log").read_text().split()) > 1:
            time.sleep(0.05)
        super()._fit(train, development)

experiment = PairExperiment(corpus="authors", folds=4, model=Watched(voters=(3,)))
"""


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.place = {"cwd": folder, "env": {**os.environ, "PYTHONPATH": str(folder)}, "text": True}
        for name in ("authorship", "hrsn", "esn", "experiments"):
            shutil.copytree(ROOT / name, folder / name)
        for name in ("Makefile", ".python-version", "data/sfgram-corrections.csv"):
            self.write(name, (ROOT / name).read_text())
        for author in range(8):
            self.write(f"authors/{author}/text.txt", made_up_text(author, 700))
        self.write("experiments/table1_one.py", SCRIPT)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        self.write(name, text.replace(old, new))

    def start(self, module, *arguments):
        return subprocess.Popen([sys.executable, "-m", module, *arguments], **self.place)

    def run(self, *arguments, fails=False):
        done = subprocess.run(
            [sys.executable, "-m", "experiments", *arguments], capture_output=True, **self.place
        )
        assert bool(done.returncode) == fails, done.stderr
        return done.stderr if fails else done.stdout

    def fits(self):
        log = self.folder / "fits.log"
        return log.read_text().split() if log.exists() else []

    def table(self, name):
        return read_csv(self.folder / name)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_only_what_is_missing_or_stale_runs(project):
    project.write("experiments/table1_two.py", SCRIPT)
    both = ("table1-one", "table1-two", "--folds=0,1")
    printed = project.run(*both)
    summary = project.table("results/table1.csv")
    header = "row,precision,precision_sd,recall,recall_sd,f1,f1_sd,"
    header += "accuracy,accuracy_sd,folds,paper_accuracy"
    assert ",".join(summary.columns).startswith(header)
    assert summary[["row", "folds"]].to_numpy().tolist() == [["one", 2], ["two", 2]]
    assert summary.accuracy[0] == pytest.approx(
        project.table("results/table1/one.csv").accuracy.mean()
    )
    assert len(project.fits()) == 4

    project.edit("experiments/table1_one.py", "experiment =", "# a comment\nexperiment =")
    project.edit("esn/kernels.py", "TRANSPOSE_BLOCK = 64", "TRANSPOSE_BLOCK = 32")
    assert project.run(*both) == printed
    assert len(project.fits()) == 4

    project.edit("experiments/table1_two.py", "(3,)", "(5,)")
    project.run(*both)
    assert len(project.fits()) == 6

    project.edit("hrsn/halvani_features.py", "range(5, 51, 5)", "range(5, 51, 10)")
    project.run("table1-one", "--folds=0")
    assert project.table("results/table1.csv")[["row", "folds"]].to_numpy().tolist() == [["one", 1]]
    assert not (project.folder / "results/table1/two.csv").exists()

    project.write("authors/0/text.txt", made_up_text(0, 800))
    project.run("table1-one", "--folds=0")
    project.run("table1-one", "--folds=0", "--force")
    assert len(project.fits()) == 9


def test_an_override_writes_a_variant_and_a_mistake_gets_one_line(project):
    project.run("table1-one", "--folds=0", "--split=random")
    assert project.table("results/variants/split-random/table1.csv").split[0] == "random"
    assert not (project.folder / "results/table1.csv").exists()
    assert project.run("table1-one", "--folds=4", fails=True).count("\n") == 1
    assert "make publish" in project.run("table1-one", "--results=docs/results", fails=True)


def test_a_copied_script_is_a_make_target(project):
    listed = subprocess.run(["make"], capture_output=True, check=True, **project.place).stdout
    assert "table1-one" in listed


def test_a_killed_run_resumes(project):
    project.write("hold", "")
    with project.start("experiments", "table1-one") as run:
        try:
            wait_for(lambda: len(project.fits()) == 2)
        finally:
            run.kill()
    (project.folder / "hold").unlink()
    assert project.table("results/table1.csv").folds[0] == 1
    project.run("table1-one")
    assert len(project.fits()) == 5
    assert project.table("results/table1/one.csv").fold.tolist() == [0, 1, 2, 3]


def test_a_resumed_fold_counts_the_time_of_its_earlier_epochs(project):
    resumed = "self.history_ = [dict(epoch=e, development_auc=1, seconds=5000) for e in (1, 2)]"
    project.edit("experiments/table1_one.py", "super()._fit", f"{resumed}; super()._fit")
    project.run("table1-one", "--folds=0")
    assert project.table("results/table1/one.csv").seconds.tolist() == [10_000]


def test_processes_and_a_cluster_that_loses_a_worker_give_the_same_results(project):
    project.run("table1-one", "--results=serial")
    project.run("table1-one", "--results=local", "--jobs=2")
    (project.folder / "fits.log").unlink()
    project.write("hold", "")
    with ExitStack() as stack:

        def start(*arguments):
            process = stack.enter_context(project.start(*arguments))
            stack.callback(process.kill)
            return process

        local = ("--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0")
        start("distributed.cli.dask_scheduler", *local, "--port=0", "--scheduler-file=at.json")
        found = project.folder / "at.json"
        wait_for(lambda: found.exists() and found.read_text().strip().endswith("}"))
        address = json.loads(found.read_text())["address"]
        workers = [
            start("distributed.cli.dask_worker", address, *local, "--nthreads=1", "--no-nanny")
            for _ in range(2)
        ]
        run = start("experiments", "table1-one", "--results=cluster", f"--scheduler={address}")
        wait_for(lambda: len(project.fits()) >= 2)
        next(worker for worker in workers if str(worker.pid) == project.fits()[1]).kill()
        (project.folder / "hold").unlink()
        assert run.wait(120) == 0
    assert len(project.fits()) == 5
    serial, *others = (
        project.table(f"{n}/table1/one.csv").drop(columns="seconds")
        for n in ("serial", "local", "cluster")
    )
    for other in others:
        pd.testing.assert_frame_equal(other, serial)


def test_both_stream_tasks_share_one_run_of_the_reservoir(project, vectors_file, data_folder):
    for number in range(20):
        text, ((start, end),) = made_up_stream(number, 400)
        tagged = f"{text[:start]}SFGRAM_START_ANN\n{text[start:end]}SFGRAM_STOP_ANN\n{text[end:]}"
        project.write(f"issues/{number}.txt", tagged if number < 10 else text[:start] + text[end:])
    for task in (1, 2):
        project.edit(f"experiments/sfgram_task{task}_wv.py", "units=1000", "units=100")
        project.edit(f"experiments/sfgram_task{task}_wv.py", "leak_rate=0.01", "leak_rate=0.05")
    rows = ("sfgram-task1-true", "sfgram-task1-wv", "sfgram-task2-true", "sfgram-task2-wv")
    project.run(*rows, "--corpus=issues", f"--vectors={vectors_file}")
    first, second = (
        project.table(path) for path in sorted(project.folder.glob("results/variants/*/*.csv"))
    )
    assert ",".join(first.columns).startswith("row,author,f1,f1_sd,folds,paper_f1")
    assert first.row.tolist() == ["true", "true", "wv", "wv"]
    assert first.f1[2] > first.f1[0] + 0.2
    assert second.f1[0] == pytest.approx(2 / 3, abs=1e-5)
    assert (
        len(list(data_folder.glob("cache/outputs-*.npz"))) == 5 + 1
    )  # always-yes by fold; WV once
