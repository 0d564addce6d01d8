"""Text without authors, for pretraining: SNLI and Wikipedia, or the demo's speeches."""

from authorship.corpora import speeches
from authorship.corpora.fetch import fetch

MIN_PARAGRAPH_WORDS = 15  # headings are lines of their own


def sentence_pairs(corpus: str) -> list[tuple[str, str, bool]]:
    """Entailments are similar and contradictions dissimilar; neutral pairs are left out."""
    if corpus == "demo":
        return speeches.sentence_pairs()
    folder = fetch(corpus) / "dataset" / "eSNLI"
    columns = [
        [
            line.strip()
            for part in ("dev", "test")
            for line in (folder / f"{column}.{part}").read_text(encoding="utf-8").splitlines()
        ]
        for column in ("s1", "s2", "labels")
    ]
    return [
        (first, second, label == "entailment")
        for first, second, label in zip(*columns, strict=True)
        if label in ("entailment", "contradiction")
    ]


def paragraphs(corpus: str) -> list[str]:
    if corpus == "demo":
        lines = speeches.paragraphs()
    else:
        files = sorted(fetch(corpus).rglob("wiki_*"))
        lines = [line for file in files for line in file.read_text(encoding="utf-8").split("\n")]
    return [p for p in lines if not p.startswith("<doc") and p.count(" ") >= MIN_PARAGRAPH_WORDS]
