"""The Blog Authorship Corpus."""

import html
import re
from collections import Counter
from pathlib import Path

from authorship.corpora.fetch import fetch
from authorship.corpora.pairing import Writer
from authorship.decoding import decode

POST_START = re.compile(r"^(?:(\d{1,2}),([^\W\d]+),(\d{4})|,,)[ \t]*$", re.MULTILINE)
MONTH_PREFIXES = [  # English first, then the other languages met in the corpus
    "jan ian ene gen sty",
    "feb fév fev lut",
    "mar mär maa",
    "apr avr abr kwi",
    "may mai mei mag maj",
    "jun juin giu iun cze",
    "jul juil lug iul lip",
    "aug ago aoû sie",
    "sep set wrz",
    "oct okt ott out paź",
    "nov noi lis",
    "dec déc dez dic gru",
]
MIN_POSTS, MIN_POST_WORDS = 4, 20


def read_posts(path: Path) -> list[str]:
    """A blogger's posts by date, then file order. An undated post follows the one before it."""
    fields = POST_START.split(decode(path.read_bytes()).replace("\r\n", "\n"))[1:]
    posts, when = [], (0, 0, 0)
    for at in range(0, len(fields), 4):
        day, month, year, body = fields[at : at + 4]
        if month and (number := _month_number(month)):
            when = (int(year), number, int(day))
        if body := html.unescape(body).replace("urlLink", "").strip():
            posts.append((when, body))
    return [body for _, body in sorted(posts, key=lambda post: post[0])]


def _month_number(name: str) -> int | None:
    matches = (name.lower().startswith(tuple(prefixes.split())) for prefixes in MONTH_PREFIXES)
    return next((number for number, match in enumerate(matches, 1) if match), None)


def read_bloggers() -> list[Writer]:
    """Bloggers with four real posts or more, none of which stands under another id too."""
    blogs = {path.name: read_posts(path) for path in sorted(fetch("blogs").rglob("*.xml"))}
    real_posts = {
        name: {hash(words) for post in posts if len(words := tuple(post.split())) >= MIN_POST_WORDS}
        for name, posts in blogs.items()
    }
    owners = Counter(post for posts in real_posts.values() for post in posts)
    bloggers = []
    for name, posts in blogs.items():
        if len(real_posts[name]) >= MIN_POSTS and all(owners[p] == 1 for p in real_posts[name]):
            number, gender, age = name.split(".")[:3]
            bloggers.append(Writer(f"blogs/{number}", list(dict.fromkeys(posts)), gender, int(age)))
    return bloggers
