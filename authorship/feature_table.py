"""How many texts of a population use each feature."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from authorship.style_features import VIEWS, view_of

BUCKET_SHIFT = np.uint32(10)


@dataclass(frozen=True)
class FeatureTable:
    features: np.ndarray  # sorted
    users: np.ndarray  # the number of texts with each
    texts: int

    @classmethod
    def count(cls, distinct: Iterable[np.ndarray], min_users: int) -> FeatureTable:
        """From each text's distinct features. Rarer ones are left out, and count as unseen."""
        each = list(distinct)
        features, users = np.unique(np.concatenate(each), return_counts=True)
        kept = users >= min_users
        return cls(features[kept], users[kept].astype(np.min_scalar_type(len(each))), len(each))

    def commonest(self, per_view: Sequence[int]) -> FeatureTable:
        order = np.argsort(-self.users.astype(int), kind="stable")
        views = view_of(self.features[order])
        kept = np.sort(
            np.concatenate([order[views == v][: per_view[v]] for v in range(len(VIEWS))])
        )
        return FeatureTable(self.features[kept], self.users[kept], self.texts)

    def rows(self, features: np.ndarray) -> np.ndarray:
        """Each feature's position in the table, or -1."""
        at = self._bucket_starts[features >> BUCKET_SHIFT]
        behind = np.flatnonzero(self._padded[at] < features)
        while len(behind):
            at[behind] += 1
            behind = behind[self._padded[at[behind]] < features[behind]]
        return np.where(self._padded[at] == features, at, -1)

    @cached_property
    def rarity(self) -> np.ndarray:
        """Inverse document frequencies, and last, at row -1, that of an unseen feature."""
        return np.log((self.texts + 1) / np.append(self.users, 1)).astype(np.float32)

    @cached_property
    def _bucket_starts(self) -> np.ndarray:
        """Hashes are spread evenly, so their top bits lead almost straight to their row."""
        sizes = np.bincount(self.features >> BUCKET_SHIFT, minlength=2**22)
        return (np.cumsum(sizes) - sizes).astype(np.int32)

    @cached_property
    def _padded(self) -> np.ndarray:
        return np.append(self.features, np.uint32(2**32 - 1))
