"""What labelled pairs say about their texts. `first` and `second` are from `numbered_texts`."""

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components


def text_links(texts: int, first: np.ndarray, second: np.ndarray) -> csr_array:
    return coo_array((np.ones(len(first)), (first, second)), shape=(texts, texts)).tocsr()


def linked_authors(
    texts: int, first: np.ndarray, second: np.ndarray, labels: np.ndarray
) -> np.ndarray:
    """A number for each text, shared by those that a chain of same-author pairs joins."""
    same = labels == 1
    return connected_components(text_links(texts, first[same], second[same]), directed=False)[1]
