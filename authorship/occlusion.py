"""Which words and marks weigh most, for any method: delete each, and score again."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

TOKEN = re.compile(r"\w+(?:'\w+)*|[^\w\s]")
FREQUENT, SHARED, SHOWN = 50, 50, 15


def weigh_tokens(
    texts: Sequence[str], score: Callable[[list[list[str]]], np.ndarray]
) -> list[tuple[str, float]]:
    """Tokens with the score lost when they leave all `texts`, the weightiest first.

    The candidates are the most frequent tokens, and the longest of those in every text.
    """
    counts = [Counter(TOKEN.findall(text)) for text in texts]
    total: Counter[str] = sum(counts, Counter())
    shared = [token for token in total if all(token in own for own in counts)]
    shared.sort(key=lambda token: -len(token) * np.sqrt(total[token]))
    candidates = list(dict.fromkeys([*dict(total.most_common(FREQUENT)), *shared[:SHARED]]))
    scores = score(
        [list(texts), *([_without(token, text) for text in texts] for token in candidates)]
    )
    weights = zip(candidates, (scores[0] - scores[1:]).tolist(), strict=True)
    return sorted(weights, key=lambda item: -abs(item[1]))[:SHOWN]


def _without(token: str, text: str) -> str:
    return TOKEN.sub(lambda found: "" if found[0] == token else found[0], text)
