"""Fits the engine's score to lessons.

A small network gives each shape of board its chance, gain and loss, so that a rare shape learns
from common ones. Only its answers go to the Pico.
"""

from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from oxo.players.search import tree

from .boards import AS_THEY_SEE_IT, FIRST_OPEN, LINES, SHAPE_BY_NUMBER, features
from .lessons import Lesson, stretched

_FEATURES = features()
_WIDTHS = _FEATURES.shape[1], 32, 32, 3
_BATCH = 2048
_LINE_SCORE = tree.TAKEN**3 / 4096  # of three boards that are certain
_CLOSED = np.array([[0, 0, 0], [1, 0, 0]])

Layers = list[tuple[jax.Array, jax.Array]]


def _by_shape(layers: Layers) -> jax.Array:
    signal = jnp.asarray(_FEATURES)
    for weights, bias in layers[:-1]:
        signal = jnp.tanh(signal @ weights + bias)
    last = signal @ layers[-1][0] + layers[-1][1]
    return jnp.concatenate([_CLOSED, jax.nn.sigmoid(last - np.array([1, 2.5, 2.5]))])


def _slopes(chances: jax.Array) -> jax.Array:
    one, two, three = (chances[:, LINES[:, place]] for place in range(3))
    others = jnp.concatenate([two * three, one * three, one * two], axis=1)
    return jnp.matmul(others, np.eye(9)[LINES.T.ravel()])


def _error(layers: Layers, batch: Sequence[Any]) -> jax.Array:
    """The score is that of `tree.run`, in fractions, for the side that is to move."""
    mine, theirs, target, worth = batch
    by_shape = _by_shape(layers)
    my_chances, gains, losses = by_shape[mine].transpose(2, 0, 1)
    their_chances = by_shape[theirs, 0]
    my_slopes, their_slopes = _slopes(my_chances), _slopes(their_chances)
    my_sum = (my_chances * my_slopes).sum(1) / 3  # a line is counted at each of its boards
    their_sum = (their_chances * their_slopes).sum(1) / 3
    threats = gains * my_slopes + losses * their_slopes
    forced = (threats * jax.nn.one_hot(target, 9)).sum(1) - tree.FORCED_BONUS / _LINE_SCORE
    free = threats.max(1) + tree.FREE_PENALTY / _LINE_SCORE
    score = (my_sum - their_sum + jnp.where(target == 9, free, forced)) * _LINE_SCORE
    return jnp.mean((jnp.tanh(stretched(score, my_sum + their_sum)) - worth) ** 2)


def fit(lessons: Sequence[Lesson], steps: int, seed: int) -> NDArray[np.float64]:
    """The chance, gain and loss of each open shape, from 0 to 1."""
    rng = np.random.default_rng(seed)
    numbers, target, worth = (np.array(column) for column in zip(*lessons, strict=True))
    columns = SHAPE_BY_NUMBER[numbers], SHAPE_BY_NUMBER[AS_THEY_SEE_IT[numbers]], target, worth
    layers = [
        (jnp.asarray(rng.normal(0, 0.12, size)), jnp.zeros(size[1]))
        for size in zip(_WIDTHS, _WIDTHS[1:])
    ]
    optimiser = optax.adam(optax.cosine_decay_schedule(0.01, steps))

    @jax.jit
    def step(layers: Layers, state: Any, batch: list[Any]) -> tuple[Layers, Any]:
        updates, state = optimiser.update(jax.grad(_error)(layers, batch), state)
        return optax.apply_updates(layers, updates), state

    state = optimiser.init(layers)
    for _ in range(steps):
        rows = rng.integers(len(lessons), size=_BATCH)
        layers, state = step(layers, state, [column[rows] for column in columns])
    return np.asarray(_by_shape(layers)[FIRST_OPEN:], np.float64)
