"""Two sides, one encoder."""

from typing import Any

import keras
from keras import ops

import hrsn.encoder  # noqa: F401  # registers the layer, so that a saved network loads
from authorship.keras_training import needs_jit
from hrsn.loss import ContrastiveLoss


def euclidean_distance(first: Any, second: Any) -> Any:
    """Equation 11, over the last axis. The floor keeps the gradient finite for equal inputs."""
    return ops.sqrt(ops.maximum(ops.sum(ops.square(first - second), axis=-1), 1e-12))


@keras.saving.register_keras_serializable("hrsn")
class SiameseNetwork(keras.Model):
    """Maps `(known, unknown)`, two id arrays of one shape, to (batch,) distances."""

    def __init__(self, encoder: keras.layers.Layer, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.encoder = encoder

    def build(self, input_shape: Any) -> None:
        if not self.encoder.built:
            self.encoder.build(input_shape[0])

    def call(self, pair: Any, training: bool = False) -> Any:
        # One call for both sides makes the matrix products twice as tall.
        embeddings = self.encoder(ops.concatenate(pair), training=training)
        return euclidean_distance(*ops.split(embeddings, 2))

    def compute_output_shape(self, input_shape: Any) -> tuple[Any]:
        return (input_shape[0][0],)

    def get_config(self) -> dict[str, Any]:
        return {
            **super().get_config(),
            "encoder": keras.saving.serialize_keras_object(self.encoder),
        }

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> SiameseNetwork:
        return cls(
            **{**config, "encoder": keras.saving.deserialize_keras_object(config["encoder"])}
        )


def adadelta(learning_rate: float, clipnorm: float) -> keras.optimizers.Optimizer:
    """`clipnorm` acts on each tensor. With an epsilon of 1e-6, the early epochs do not learn."""
    return keras.optimizers.Adadelta(learning_rate, rho=0.95, epsilon=1e-7, clipnorm=clipnorm)


def compile_siamese(
    network: keras.Model, margins: tuple[float, float], learning_rate: float, clipnorm: float
) -> None:
    network.compile(
        adadelta(learning_rate, clipnorm), ContrastiveLoss(*margins), jit_compile=needs_jit()
    )
