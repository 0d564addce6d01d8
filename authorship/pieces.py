"""Cutting a text into pieces of so many words."""

import re


def piece_pattern(words: int) -> re.Pattern[str]:
    """Matches up to `words` whole words, with the white space after them."""
    return re.compile(rf"(?<!\S)(?:\S+\s*){{1,{words}}}")
