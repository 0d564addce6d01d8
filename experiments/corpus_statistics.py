"""The two corpora in figures, beside the papers'."""

import numpy as np
import pandas as pd

from authorship.corpora.pair_corpus import load_pairs
from authorship.tokens import document_tokens
from authorship.vectors import UNKNOWN, load_vectors
from experiments.protocols.stream_corpus import load_streams

PAPER_SFGRAM = {
    "asimov": (22, 341_480, 4.25),
    "dick": (25, 264_504, 3.26),
    "silverberg": (45, 911_219, 11.25),
}


def pair_statistics(vectors: str = "en_core_web_lg") -> pd.DataFrame:
    instances = load_pairs("table1")
    texts = list({text: None for i in instances for text in (*i.problem.known, i.problem.unknown)})
    tokens = dict(zip(texts, document_tokens(texts), strict=True))
    starts = {text: np.flatnonzero(own["opens_sentence"]) for text, own in tokens.items()}
    lengths = np.concatenate([np.diff(starts[text], append=len(tokens[text])) for text in texts])
    known = [sum(len(starts[text]) for text in i.problem.known) for i in instances]
    unknown = [len(starts[i.problem.unknown]) for i in instances]
    ids = np.concatenate([load_vectors(vectors).ids(own["word"]) for own in tokens.values()])
    sources = pd.Series([i.source for i in instances]).value_counts()
    lines = [
        ("instances", len(instances), None, 9300, None),
        *((f"  from {source}", count, None, None, None) for source, count in sources.items()),
        ("same author, %", 100 * np.mean([i.same for i in instances]), None, None, None),
        ("most known documents", max(len(i.problem.known) for i in instances), None, 10, None),
        ("tokens per sentence", lengths.mean(), lengths.std(), 16.8, 13.2),
        ("sentences, unknown document", np.mean(unknown), np.std(unknown), 63.6, 30.2),
        ("sentences, known documents", np.mean(known), np.std(known), 160.4, 126.3),
        ("tokens out of vocabulary, %", 100 * np.mean(ids == UNKNOWN), None, 2, None),
    ]
    return pd.DataFrame(lines, columns=["statistic", "ours", "ours_sd", "paper", "paper_sd"])


def stream_statistics() -> pd.DataFrame:
    corpus = load_streams("sfgram", "published", False, "disjoint", 5)
    counts, total = np.array([own.sum(axis=0) for own in corpus.labels]), sum(map(len, corpus.ends))
    lines = [
        (author, np.count_nonzero(own), own.sum(), 100 * own.sum() / total, *PAPER_SFGRAM[author])
        for author, own in zip(corpus.authors, counts.T, strict=True)
    ]
    columns = [
        "author",
        "issues",
        "tokens",
        "percent",
        "paper_issues",
        "paper_tokens",
        "paper_percent",
    ]
    return pd.DataFrame(
        [*lines, ("all", len(counts), total, 100, 91, 8_000_000, 100)], columns=columns
    )
