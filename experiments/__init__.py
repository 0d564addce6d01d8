"""One script per table row (`<table>_<row>.py`), and the runner that they share."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

os.environ.setdefault("AUTHORSHIP_DATA", str(ROOT / "data"))
os.environ.setdefault("AUTHORSHIP_CACHE_TEXTS", "1")
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
# With JAX, jobs share one GPU's memory and one set of compiled programs.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
os.environ.setdefault("JAX_COMPILATION_CACHE_DIR", f"{os.environ['AUTHORSHIP_DATA']}/cache/jax")
