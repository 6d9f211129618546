"""The catalogue of games, and how a policy is wired to one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from . import _core

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]


class Channel(NamedTuple):
    """One number that a ship senses or is steered by."""

    name: str
    meaning: str
    low: float
    high: float


@dataclass(frozen=True)
class Game:
    """A game's entry in the catalogue."""

    name: str
    summary: str
    rules_version: int
    ticks_per_second: int
    episode_ticks: int
    most_seats: int
    courses: tuple[str, ...]
    stock_pilots: tuple[str, ...]
    inputs: tuple[Channel, ...]
    actions: tuple[Channel, ...]
    sensor_sets: Mapping[str, Sequence[int]]
    """Each set's places in `inputs`."""

    @property
    def env_id(self) -> str:
        """The id for `gymnasium.make`, whose version is that of the rules."""
        return f"ThrustArena/{self.name.capitalize()}-v{self.rules_version}"


def _read_game(entry: dict[str, Any]) -> Game:
    for channels in ("inputs", "actions"):
        entry[channels] = tuple(map(Channel._make, entry[channels]))
    return Game(**entry)


GAMES: Mapping[str, Game] = {entry["name"]: _read_game(entry) for entry in _core.catalogue()}


@dataclass(frozen=True)
class Interface:
    """What a policy senses and does in an environment, and so what its pilot must."""

    game: str
    course: str
    inputs: tuple[Channel, ...]
    actions: tuple[Channel, ...]
    decision_ticks: int

    @property
    def sensors(self) -> str:
        """The inputs in the form that a `sensors` argument takes."""
        return ",".join(channel.name for channel in self.inputs)

    @property
    def decisions_per_second(self) -> float:
        """How many steps make a second of simulated time."""
        return GAMES[self.game].ticks_per_second / self.decision_ticks


def space_of(channels: Sequence[Channel]) -> Box:
    """Return the space of one value for each channel."""
    low, high = np.array([(each.low, each.high) for each in channels], np.float32).T
    return Box(low, high)
