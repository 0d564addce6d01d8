"""Reuters C50, without what would give a journalist away for free."""

import html
import re
from collections import defaultdict

from authorship.corpora.fetch import fetch
from authorship.corpora.pairing import Writer
from authorship.decoding import decode

CONTACT = re.compile(
    r"news ?(room|desk)|\d{3,4}[ -]\d{4}\b|\(c\) Reuters|\w@\w|^\W*--|^\(\(", re.IGNORECASE
)
SENTENCES_BEFORE_SIGN_OFF = re.compile(r".*?[.?!\"](?=\s*(\(\(|-))")
LONG_LINE_WORDS = 15


def without_sign_off(article: str) -> str:
    """Drop the newsroom's name and number from an article's last lines."""
    lines = [line.strip() for line in article.strip().splitlines()]
    for at in range(max(len(lines) - 3, 0), len(lines)):
        if CONTACT.search(lines[at]):
            kept = SENTENCES_BEFORE_SIGN_OFF.match(lines[at])
            lines[at] = kept[0] if kept and not CONTACT.search(kept[0]) else ""
    return "\n".join(line for line in lines if line)


def read_journalists() -> list[Writer]:
    """Articles in order of publication, less each that repeats a long line of an earlier one."""
    paths = fetch("reuters").rglob("*newsML.txt")
    articles = defaultdict(list)
    seen: set[tuple[str, ...]] = set()
    for path in sorted(paths, key=lambda p: (int(p.stem.removesuffix("newsML")), p.parts[-3:])):
        article = without_sign_off(html.unescape(decode(path.read_bytes())))
        lines = (tuple(line.split()) for line in article.splitlines())
        long_lines = {line for line in lines if len(line) >= LONG_LINE_WORDS}
        if seen.isdisjoint(long_lines):
            articles[path.parent.name].append(article)
        seen |= long_lines
    return [Writer(f"reuters/{name}", articles[name]) for name in sorted(articles)]
