"""One form for a text, however it was typed, wrapped or saved."""

import re
import unicodedata

TYPOGRAPHY = {
    '"': "“”„‟«»″",
    "'": "‘’‚‛′`´",
    "-": "‐‑–−",
    "--": "—―",
    "": "\u00ad\u200b\u200c\u200d\u2060\ufeff",
}
PLAIN = {char: plain for plain, chars in TYPOGRAPHY.items() for char in chars}
TYPOGRAPHIC = re.compile(f"[{''.join(PLAIN)}]")
HYPHEN_BREAK = re.compile(r"- (?<=\w- )(?=\w)")


def plain_characters(text: str) -> str:
    """Composed accents, straight quotes, and no ligatures or invisible characters."""
    if text.isascii() and "`" not in text:
        return text
    return unicodedata.normalize("NFKC", TYPOGRAPHIC.sub(lambda found: PLAIN[found[0]], text))


def normalise(text: str) -> str:
    """`plain_characters`, with single spaces, and none where a line may have broken at a dash."""
    joined = " ".join(plain_characters(text).split()).replace(" --", "--").replace("-- ", "--")
    return HYPHEN_BREAK.sub("-", joined)
