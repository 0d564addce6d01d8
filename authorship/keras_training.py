"""Train a Keras model an epoch at a time: resumable, and keeping the best epoch."""

import itertools
import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import keras
import numpy as np
from tqdm import tqdm

from authorship.storage import atomic_path

type Measures = dict[str, float]


def needs_jit() -> bool:
    """For `compile`. JAX is only fast under XLA, and TensorFlow on a CPU is slower under it."""
    return keras.backend.backend() == "jax"


def describe_backend() -> str:
    if keras.backend.backend() != "jax":
        return keras.backend.backend()
    import jax

    return f"jax {jax.__version__} on {jax.devices()[0].device_kind}"


def train_epochs(
    model: keras.Model,
    batches: Callable[[int], Iterable[Any]],
    steps: int,
    epochs: int,
    evaluate: Callable[[], Measures] | None = None,
    checkpoint: str | None = None,
) -> list[Measures]:
    """Run `model.fit` on `batches(epoch)`, and return each epoch's measures.

    Batches hold arrays, whose shapes may differ from batch to batch only in their first axis.

    The model ends with the weights of the epoch whose `evaluate()` is greatest, comparing its
    values in order; without `evaluate`, with the last. A run that finds `checkpoint` carries on
    from there, exactly as if it had never stopped.
    """
    model.optimizer.build(model.trainable_variables)
    seeds = [v for v in model.variables if "seed_generator" in v.path]
    learnt = learnt_variables(model)
    state = [*learnt, *model.optimizer.variables, *seeds]
    history, best = _resume(checkpoint, state, len(learnt))
    with tqdm(
        desc=model.name,
        total=epochs * steps,
        initial=len(history) * steps,
        mininterval=2,
        leave=False,
    ) as bar:
        for epoch in range(len(history), epochs):
            started = time.perf_counter()
            data = _for_backend(_counted(batches(epoch), bar))
            fitted = model.fit(data, steps_per_epoch=steps, shuffle=False, verbose=0)
            (loss,) = fitted.history["loss"]
            measures = evaluate() if evaluate else {}
            if all(tuple(measures.values()) >= tuple(h[m] for m in measures) for h in history):
                best = [variable.numpy() for variable in learnt]
            seconds = time.perf_counter() - started
            history.append({"epoch": epoch + 1, "loss": loss, **measures, "seconds": seconds})
            bar.write(
                f"{model.name}: " + ", ".join(f"{k} {v:.4g}" for k, v in history[-1].items()),
                sys.stderr,
            )
            if checkpoint:
                with atomic_path(Path(checkpoint)) as scratch:
                    np.savez(scratch, json.dumps(history), *best, *(v.numpy() for v in state))
    assign(learnt, best)
    return history


def learnt_variables(model: keras.Model) -> list[keras.Variable]:
    """The trained weights, and batch normalisation's averages. Frozen vectors are left out."""
    return [*model.trainable_variables, *(v for v in model.variables if "moving_" in v.name)]


def assign(variables: list[keras.Variable], values: list[np.ndarray]) -> None:
    for variable, value in zip(variables, values, strict=True):
        variable.assign(value)


def shuffled_batches(items: int, batch_size: int, rng: np.random.Generator) -> list[np.ndarray]:
    return np.split(rng.permutation(items), range(batch_size, items, batch_size))


def filled_up(chosen: np.ndarray, batch_size: int) -> tuple[np.ndarray, np.ndarray]:
    """A batch and its sample weights. XLA would compile anew for a short one, so it gets repeats
    that weigh nothing."""
    size = batch_size if needs_jit() else len(chosen)
    weights = (np.arange(size) < len(chosen)) * size / len(chosen)
    return np.resize(chosen, size), weights.astype(np.float32)


def _counted(batches: Iterable[Any], bar: tqdm) -> Iterator[Any]:
    """A Keras callback could count too, but would wait for a GPU at every step."""
    for batch in batches:
        bar.update()
        yield batch


def _for_backend(batches: Iterator[Any]) -> Any:
    """Keras would turn on tf.data's autotuner, and wait up to a minute an epoch for it to stop."""
    if keras.backend.backend() != "tensorflow":
        return batches
    import tensorflow as tf

    first = next(batches)
    signature = tf.nest.map_structure(lambda a: tf.TensorSpec((None, *a.shape[1:]), a.dtype), first)
    dataset = tf.data.Dataset.from_generator(
        lambda: itertools.chain([first], batches), output_signature=signature
    )
    options = tf.data.Options()
    options.autotune.enabled = False
    return dataset.prefetch(2).with_options(options)


def _resume(
    checkpoint: str | None, state: list[keras.Variable], learnt: int
) -> tuple[list[Measures], list[np.ndarray]]:
    if not checkpoint or not Path(checkpoint).exists():
        return [], [variable.numpy() for variable in state[:learnt]]
    with np.load(checkpoint) as stored:
        history, *arrays = stored.values()
    assign(state, arrays[learnt:])
    return json.loads(str(history)), arrays[:learnt]
