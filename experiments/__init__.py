"""One script per table row (`<table>_<row>.py`), and the runner that they share."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

os.environ.setdefault("AUTHORSHIP_DATA", str(ROOT / "data"))
os.environ.setdefault("AUTHORSHIP_CACHE_TEXTS", "1")
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
