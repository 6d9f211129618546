"""Turns trained policies into pilot files."""

import os
from typing import Any

from . import _core
from .games import Interface
from .options import Path
from .wrappers import unwrap


def save_pilot(policy: Any, path: Path, env: Any = None) -> None:
    """Write a pilot that flies as `policy` does in `env`, replacing any file at `path`.

    `policy` is a Stable-Baselines3 model or policy, which flies without exploration, or a PyTorch
    module from a batch of observations to a batch of actions. `env` is by default the model's own.
    The pilot takes its sensors, its decision interval and its wrappers' normalisation.
    """
    from .tracing import trace  # PyTorch is optional, and slow to import

    if hasattr(policy, "get_env"):
        env = policy.get_env() if env is None else env
        policy = policy.policy
    if env is None:
        raise TypeError("this policy has no environment of its own; pass the one it was trained in")
    interface, normalisations = unwrap(env)
    save_onnx_pilot(trace(policy, interface, normalisations), path, interface)


def save_onnx_pilot(model: bytes, path: Path, interface: Interface) -> None:
    """Write a pilot from an ONNX model that takes raw observations, as `arena import` does."""
    _core.import_onnx(
        model,
        os.fspath(path),
        interface.game,
        interface.course,
        interface.sensors,
        interface.decision_ticks,
    )
