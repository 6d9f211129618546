"""Traces a PyTorch policy, with all that training did around it, into an ONNX model."""

import io
import warnings
from collections.abc import Sequence
from typing import Any

import torch

from ._core import Error
from .games import Interface
from .wrappers import Normalisation


def _tensor(values: Any) -> torch.Tensor:
    return torch.as_tensor(values, dtype=torch.float32)


class _WholePolicy(torch.nn.Module):
    """From a game's inputs to its actions."""

    def __init__(self, policy: Any, normalisations: Sequence[Normalisation]) -> None:
        super().__init__()
        self.policy = policy
        self.steps = [(_tensor(n.mean), _tensor(n.deviation), n.limit) for n in normalisations]

    def forward(self, values: torch.Tensor) -> Any:
        for mean, deviation, limit in self.steps:
            values = (values - mean) / deviation
            if limit is not None:
                values = values.clamp(-limit, limit)
        if not hasattr(self.policy, "_predict"):
            return self.policy(values)
        actions = self.policy._predict(values, deterministic=True)
        if not self.policy.squash_output:
            return actions
        low, high = self.policy.action_space.low, self.policy.action_space.high
        return actions * _tensor((high - low) / 2) + _tensor((high + low) / 2)


def trace(policy: Any, interface: Interface, normalisations: Sequence[Normalisation]) -> bytes:
    """Return the model. The policy stays on its device and in its mode."""
    if not isinstance(policy, torch.nn.Module):
        raise TypeError(f"{type(policy).__name__} is not a PyTorch module or an SB3 model")
    device = next(policy.parameters(), torch.zeros(())).device
    modes = {module: module.training for module in policy.modules()}
    try:
        return _export(_WholePolicy(policy.cpu(), normalisations).eval(), interface)
    finally:
        policy.to(device)
        for module, training in modes.items():
            module.training = training


def _export(whole: _WholePolicy, interface: Interface) -> bytes:
    example = torch.zeros(1, len(interface.inputs))
    model = io.BytesIO()
    with torch.no_grad(), warnings.catch_warnings():
        try:
            whole(example)
        except RuntimeError as error:
            raise Error(f"the policy can't take the inputs {interface.sensors}: {error}") from error
        # The newer exporter fails on Stable-Baselines3's distributions, and this one warns of them.
        warnings.simplefilter("ignore")
        torch.onnx.export(whole, (example,), model, opset_version=17, dynamo=False)  # type: ignore[arg-type]
    return model.getvalue()
