"""A clean-up of scanned text, by rule."""

import re

import numpy as np

from esn.trigram_vectors import PLAIN

NOISE = re.compile(
    r"(?<=[a-z])[-*¬] *\n\s*(?=[a-z])"  # a word broken over two lines
    r"|^(?!.*[A-Za-z][a-z]{2}).*\n"  # a line without a word: a page number, a head or a picture
    r"|[^\w\s.,;:!?'\"‘’“”()—$-]"  # a speck
    r"|(?<=\s)\s",
    re.MULTILINE,
)


def cleaned(text: str) -> tuple[str, np.ndarray]:
    """One line with plain quotes and single spaces, and where its characters stood in `text`."""
    kept = np.ones(len(text), bool)
    for found in NOISE.finditer(text):
        kept[found.start() : found.end()] = False
    return NOISE.sub("", text).translate(PLAIN), np.flatnonzero(kept)
