import os
import shutil
import subprocess
import sys

from authorship.fingerprint import ROOT

KERNEL = """
import numpy as np
from authorship.activations import tanh
from authorship.compiling import compiled

@compiled
def squash(x):
    return tanh(x)

print(round(squash(np.float32(3)), 3), sum(squash.stats.cache_hits.values()))
"""
GRADIENT = """
import numpy as np
from hrsn.recurrence import backward

rng, steps = np.random.default_rng(0), np.arange(3)
tape, weights, doutput = (rng.random(s, np.float32) for s in ((6, 9, 64), (4, 64, 64), (3, 64)))
keep = np.ones((4, 3, 64), np.uint8)
backward(tape, 3 * steps, np.full(3, 3), weights, keep, doutput, steps, False)
print(tape.tobytes().hex())
"""


def printed(folder):
    env = {**os.environ, "NUMBA_CACHE_DIR": str(folder / "kernels"), "PYTHONPATH": str(ROOT)}
    return subprocess.check_output([sys.executable, folder / "script.py"], env=env, text=True)


def test_a_stored_kernel_serves_until_a_file_that_it_imports_changes(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "authorship", tmp_path / "authorship", ignore=ignored)
    (tmp_path / "script.py").write_text(KERNEL)
    assert [printed(tmp_path) for _ in range(2)] == ["0.995 0\n", "0.995 1\n"]
    with (tmp_path / "authorship" / "activations.py").open("a") as source:
        source.write("LIMIT = np.float32(1)\n")
    assert printed(tmp_path) == "0.762 0\n"


def test_a_new_kernel_and_its_stored_copy_agree_to_the_bit(tmp_path):
    (tmp_path / "script.py").write_text(GRADIENT)
    assert len({printed(tmp_path) for _ in range(2)}) == 1
