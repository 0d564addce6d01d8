"""The paper's two-margin contrastive loss, and one that uses the whole batch."""

from typing import Any

import keras
from keras import ops


@keras.saving.register_keras_serializable("hrsn")
class ContrastiveLoss(keras.losses.Loss):
    """Equation 12: same-author distances should fall below one margin, the others above another."""

    def __init__(
        self, same_margin: float = 1.0, different_margin: float = 3.0, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        if not 0 <= same_margin < different_margin:
            raise ValueError(
                "Expected 0 <= same_margin < different_margin, "
                f"got {same_margin} and {different_margin}."
            )
        self.same_margin, self.different_margin = same_margin, different_margin

    def call(self, same: Any, distance: Any) -> Any:
        same, distance = ops.reshape(same, [-1]), ops.reshape(distance, [-1])
        too_far = ops.relu(distance - self.same_margin)
        too_near = ops.relu(self.different_margin - distance)
        return same / 2 * too_far**2 + (1 - same) / 2 * too_near**2

    def get_config(self) -> dict[str, Any]:
        margins = {"same_margin": self.same_margin, "different_margin": self.different_margin}
        return {**super().get_config(), **margins}


class InBatchLoss(keras.losses.Loss):
    """Each embedding has to pick out its partner among all the batch's other authors.

    The batch's first half is paired with its second, in order. Embeddings have unit length.
    """

    def __init__(self, temperature: float, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.temperature = temperature

    def call(self, authors: Any, embeddings: Any) -> Any:
        logits = embeddings @ ops.transpose(embeddings) / self.temperature
        first, second = ops.split(embeddings, 2)
        own = ops.tile(ops.sum(first * second, axis=1), [2]) / self.temperature
        authors = ops.reshape(authors, [-1])
        rivals = ops.where(authors[:, None] == authors[None, :], -1e9, logits)
        return ops.softplus(ops.logsumexp(rivals, axis=1) - own)
