"""Finds out what an environment's wrappers do between a game and a policy."""

from dataclasses import dataclass
from typing import Any

import gymnasium
import numpy as np
from gymnasium import vector, wrappers
from numpy.typing import NDArray

from ._core import Error
from .games import Interface

_NORMALISERS = (wrappers.NormalizeObservation, wrappers.vector.NormalizeObservation)
# Pilots clip their actions anyway.
_HARMLESS = (wrappers.ClipAction, wrappers.vector.ClipAction)
_TRANSFORMERS = (
    gymnasium.ObservationWrapper,
    gymnasium.ActionWrapper,
    vector.VectorObservationWrapper,
    vector.VectorActionWrapper,
)


@dataclass(frozen=True)
class Normalisation:
    """Observations become (observation - mean) / deviation, within ±limit."""

    mean: NDArray[np.float64]
    deviation: NDArray[np.float64]
    limit: float | None


def unwrap(env: Any) -> tuple[Interface, list[Normalisation]]:
    """Return the interface under all wrappers, and their normalisations from the innermost out.

    Takes the environments of Gymnasium and of Stable-Baselines3.
    """
    steps: list[Normalisation] = []
    while not isinstance(interface := vars(env).get("interface"), Interface):
        own = vars(env)
        if isinstance(env, _NORMALISERS) or own.get("norm_obs"):
            deviation = np.sqrt(env.obs_rms.var + env.epsilon)
            steps.insert(0, Normalisation(env.obs_rms.mean, deviation, own.get("clip_obs")))
        elif isinstance(env, _TRANSFORMERS) and not isinstance(env, _HARMLESS):
            raise Error(f"a pilot can't do what {type(env).__name__} does; do it in the policy")
        if "remotes" in own:
            return _remote_interface(env), steps
        env = _inner(env)
    return interface, steps


def _inner(env: Any) -> Any:
    own = vars(env)
    for name in ("env", "venv", "worlds"):
        if name in own:
            return own[name]
    if "envs" in own:
        return own["envs"][0]
    raise Error(f"can't find a Thrust Arena environment in {type(env).__name__}")


def _remote_interface(env: Any) -> Interface:
    """Ask the first process of a SubprocVecEnv."""
    if any(env.env_is_wrapped(kind, 0)[0] for kind in _TRANSFORMERS):
        raise Error("can't read wrappers in other processes; pass an `env` made in this one")
    interface: Interface = env.get_attr("interface", 0)[0]
    return interface
