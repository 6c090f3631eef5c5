"""Temporal-difference learning: a position is worth what the ones after it were, less the luck between."""

import jax
import jax.numpy as jnp
import numpy as np
import optax

from game.ai.features import Features
from game.ai.learned import correction

KINDS_OF_GAME, FIRST_LAYER, SECOND_LAYER = 8, 24, 12
TRACE = 0.8
"""The share of a position's target that comes from beyond the next position."""
DECAY = 1e-4
"""Holds every weight towards nothing, which is the hand-made judgement."""
MODESTY = 3e-4
"""Holds every judgement away from certainty, where all plans would look alike."""
PASSES, STEPS, BATCH, STEP_SIZE = 8, 400, 256, 0.005


def fitted(stories):
    rng = np.random.default_rng(0)
    features = Features(*map(_joined, zip(*(story.features for story in stories), strict=True)))
    optimiser = optax.adam(optax.cosine_decay_schedule(STEP_SIZE, PASSES * STEPS))
    weights = jax.tree.map(jnp.float32, untrained(features, rng))
    progress = optimiser.init(weights)

    @jax.jit
    def step(weights, progress, batch, targets):
        changes, progress = optimiser.update(jax.grad(_loss)(weights, batch, targets), progress)
        return optax.apply_updates(weights, changes), progress

    for _ in range(PASSES):
        targets = _targets(stories, edges(weights, features))
        for rows in rng.integers(len(targets), size=(STEPS, BATCH)):
            weights, progress = step(weights, progress, _some(features, rows), targets[rows])
    return jax.tree.map(np.array, weights)


def edges(weights, features):
    """Each position's chance of winning less its chance of losing."""
    starts = range(0, len(features.leads), BATCH)
    return np.tanh(np.concatenate([_leads(weights, _some(features, slice(n, n + BATCH))) for n in starts]))


@jax.jit
def _leads(weights, features):
    features = jax.tree.map(jnp.float32, features)
    shift, steepness = correction(weights, features)
    return steepness * (features.leads[:, 0] + shift)


def _loss(weights, features, targets):
    leads = _leads(weights, features)
    size = sum(jnp.sum(each * each) for name, each in weights.items() if "bias" not in name)
    return jnp.mean((jnp.tanh(leads) - targets) ** 2 + MODESTY * leads**2) + DECAY * size


def _targets(stories, edges):
    edges, targets = edges.tolist(), []
    for story in reversed(stories):
        later = story.result
        for luck in story.luck[::-1].tolist():
            targets.append(later - luck)
            later = TRACE * targets[-1] + (1 - TRACE) * edges.pop()
    return np.array(targets[::-1], np.float32)


def _some(features, rows):
    return Features(*(column[rows] for column in features))


def _joined(columns):
    most = max(each.shape[1] for each in columns)
    padding = ([(0, 0), (0, most - each.shape[1]), (0, 0)][: each.ndim] for each in columns)
    return np.concatenate(list(map(np.pad, columns, padding)))


def untrained(features, rng):
    """It corrects nothing."""
    leads, setting, model, stake = (each.shape[-1] for each in features)
    weights = {
        "setting": rng.normal(0, 0.4, (setting, KINDS_OF_GAME)),
        "setting bias": np.full(KINDS_OF_GAME, 0.2),
        "leads": np.zeros((KINDS_OF_GAME, leads)),
        "leads bias": np.zeros(leads),
        "steepness": np.zeros(KINDS_OF_GAME),
        "steepness bias": np.zeros(()),
    }
    for name, count in (("model", model), ("stake", stake)):
        weights |= {
            name: rng.normal(0, 0.25, (count - 1, FIRST_LAYER)),
            f"{name} setting": rng.normal(0, 0.1, (setting, FIRST_LAYER)),
            f"{name} leads": rng.normal(0, 0.1, (leads, FIRST_LAYER)),
            f"{name} bias": np.zeros(FIRST_LAYER),
            f"{name} second": rng.normal(0, 0.25, (FIRST_LAYER, SECOND_LAYER)),
            f"{name} second bias": np.full(SECOND_LAYER, 0.1),
            f"{name} worth": np.zeros((SECOND_LAYER, 1)),
        }
    return weights
