"""`make data`: download and verify every corpus."""

import sys

from authorship.corpora.fetch import SOURCES, fetch
from authorship.errors import InputError

if __name__ == "__main__":
    try:
        for name in SOURCES:
            print(f"{name}: {fetch(name)}")
    except InputError as error:
        sys.exit(f"error: {error}")
