import numpy as np
import pytest
from reservoirpy.nodes import Reservoir as ReferenceReservoir
from sklearn.linear_model import Ridge

from authorship.activations import tanh
from esn import EchoStateNetwork, reservoir

VECTORS = np.random.default_rng(0).normal(size=(40, 20)).astype(np.float32)


def network(**settings):
    return EchoStateNetwork(
        VECTORS, **{"units": 70, "leak_rate": 0.1, "bias_scaling": 0.3, "density": 0.1, **settings}
    )


def random_streams(count):
    rng = np.random.default_rng(count)
    return [rng.integers(0, 40, rng.integers(50, 300)) for _ in range(count)]


def test_tanh_is_accurate_everywhere():
    grid = np.append(np.linspace(-12, 12, 5001), [1e-8, 1e30, -1e30]).astype(np.float32)
    np.testing.assert_allclose([tanh(x) for x in grid], np.tanh(grid.astype(float)), atol=1e-6)


@pytest.mark.parametrize("count", [1, 5, 17])
def test_states_equal_reservoirpy_given_the_same_matrices(count):
    ours, streams = network().new_reservoir(), random_streams(count)
    for stream, states in zip(streams, ours.states(VECTORS, streams), strict=True):
        theirs = ReferenceReservoir(
            W=ours.recurrent_weights, Win=ours.input_weights, bias=ours.bias, lr=0.1
        )
        np.testing.assert_allclose(states, theirs.run(VECTORS[stream]), atol=1e-5)


def test_editing_one_reservoir_leaves_the_next_as_it_was():
    network().new_reservoir().weights[:] = 0
    assert network().new_reservoir().weights.all()


def test_a_seed_that_cannot_rebuild_the_reservoir_is_refused():
    with pytest.raises(ValueError, match="integer seed"):
        network(seed=None).new_reservoir()


def test_matrices_have_the_density_and_scales_asked_for():
    made = network(units=200, density=0.05, spectral_radius=0.9, input_scaling=2.0).new_reservoir()
    assert np.mean(made.recurrent_weights != 0) == np.mean(made.input_weights != 0) == 0.05
    assert abs(np.linalg.eigvals(made.recurrent_weights)).max() == pytest.approx(0.9, rel=1e-3)
    assert set(np.unique(made.input_weights)) == {-2, 0, 2}


def test_chunking_and_sampling_change_no_state(monkeypatch):
    made, streams = network().new_reservoir(), [*random_streams(4), np.empty(0, int)]
    whole = made.states(VECTORS, streams)
    monkeypatch.setattr(reservoir, "CHUNK_STATES", 7)
    sampled = [np.flatnonzero(stream % (2 + at) == 0) for at, stream in enumerate(streams)]
    chunked, picked = made.states(VECTORS, streams), made.states(VECTORS, streams, sampled)
    for at, states in enumerate(whole):
        np.testing.assert_array_equal(chunked[at], states)
        np.testing.assert_array_equal(picked[at], states[sampled[at]])


@pytest.mark.parametrize("leak_rate, ridge", [(0.1, 1.0), (0.001, 0.01)])
def test_readout_equals_scikit_learns_ridge(monkeypatch, leak_rate, ridge):
    monkeypatch.setattr(reservoir, "CHUNK_STATES", 8)
    streams = random_streams(18)
    targets = [(stream < 10).astype(int) for stream in streams]
    fitted = network(leak_rate=leak_rate, ridge=ridge).fit(streams, targets)
    states = np.vstack(fitted.reservoir_.states(VECTORS, streams)).astype(float)
    expected = Ridge(alpha=ridge).fit(states, np.concatenate(targets)).predict(states)
    np.testing.assert_allclose(
        np.concatenate(fitted.decision_function(streams)), expected, atol=1e-4
    )


def test_two_shared_passes_equal_a_fit_for_each_fold_and_author():
    streams, folds = random_streams(6), [0, 1, 2, 0, 1, 2]
    targets = [np.column_stack([stream < 10, stream > 30]) for stream in streams]
    for at, shared in enumerate(network().cross_decision(streams, targets, folds)):
        rest = [other for other in range(6) if folds[other] != folds[at]]
        alone = network().fit([streams[i] for i in rest], [targets[i][:, 1] for i in rest])
        np.testing.assert_allclose(
            shared[:, 1], alone.decision_function([streams[at]])[0], atol=1e-4
        )


@pytest.mark.parametrize(
    "stream, target, cause",
    [
        ([1, 40], [0, 1], "from 0 to 39"),
        ([-1, 2], [0, 1], "from 0 to 39"),
        ([1, 2], [0], "one target"),
        ([0.5], [1], "integer"),
    ],
)
def test_bad_streams_are_refused(stream, target, cause):
    with pytest.raises(ValueError, match=cause):
        network().fit([np.array(stream)], [np.array(target)])
