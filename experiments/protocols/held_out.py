"""Each issue's outputs from a model that never saw it. Both tasks read the same stored ones."""

from typing import Any

import numpy as np
from sklearn.base import clone

from authorship.cache import Arrays, cached_arrays, stage_path
from authorship.fingerprint import class_digest
from authorship.streams import Trace
from experiments.protocols.stream_corpus import StreamCorpus


def held_out_outputs(model: Any, corpus: StreamCorpus, fold: int) -> dict[int, np.ndarray]:
    """(tokens, authors) scores by issue number, for the issues that `fold` holds out."""
    folds, texts = corpus.halves // 2, corpus.texts
    passages = [issue.passages for issue in corpus.issues]
    held, rest = np.flatnonzero(folds == fold), np.flatnonzero(folds != fold)
    all_at_once = hasattr(model, "cross_decision")

    def compute() -> Arrays:
        fitted = clone(model)
        if all_at_once:
            traces: dict[int, Trace] = dict(
                enumerate(fitted.cross_decision(texts, passages, folds))
            )
        else:
            fitted.fit([texts[at] for at in rest], [passages[at] for at in rest])
            traces = dict(
                zip(held, fitted.decision_function([texts[at] for at in held]), strict=True)
            )
        columns = [fitted.authors_.index(author) for author in corpus.authors]
        return {
            str(at): trace.at(corpus.ends[at])[:, columns].astype(np.float32)
            for at, trace in traces.items()
        }

    key = model, class_digest(model), corpus.digest, None if all_at_once else fold
    stored = cached_arrays(stage_path("outputs", held_out_outputs, key, ".npz"), compute)
    return {int(at): stored[str(at)] for at in held}
