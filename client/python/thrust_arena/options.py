"""The options that every environment takes, and the native worlds that they describe."""

import os
from collections.abc import Sequence
from typing import Any, TypedDict

from . import _core
from .games import GAMES, Interface

Path = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """What is left out, or None, is the game's default."""

    course: str | None
    drawing: str | None
    """The text of a course, for games that take drawings."""
    sensors: str | None
    """Sensor sets or single inputs, with commas between."""
    decision_ticks: int | None
    """How many ticks a step holds its action for."""
    episode_ticks: int | None
    """Truncates episodes sooner than the game does."""
    seats: int | None
    opponents: Sequence[Path] | None
    """Pilot files or `stock:NAME`, met in turn."""
    evaluation: bool
    """Flies the episodes of `arena eval`, which training never sees."""


def make_worlds(
    game: str, options: Options, *, count: int, threads: int, filmed: bool
) -> tuple[_core.Worlds, Interface]:
    """Check the options, and return worlds that await their first restart."""
    known = Options.__annotations__
    if unknown := options.keys() - known.keys():
        raise TypeError(f"there is no option {min(unknown)}; choose from {', '.join(known)}")
    arguments: dict[str, Any] = dict(options)
    if (opponents := options.get("opponents")) is not None:
        if isinstance(opponents, str | os.PathLike):
            raise TypeError("opponents must be a list of pilots")
        arguments["opponents"] = [os.fspath(each) for each in opponents]
    task = _core.Task(game, **arguments)
    entry = GAMES[task.game]
    inputs = tuple(entry.inputs[index] for index in task.inputs)
    interface = Interface(entry.name, task.course, inputs, entry.actions, task.decision_ticks)
    return _core.Worlds(task, count, threads, filmed), interface


def checked_seed(seed: int) -> int:
    """Return the seed, if the games can take it."""
    if not 0 <= seed < 2**64:
        raise ValueError(f"a seed must be from 0 to 2**64 - 1, not {seed}")
    return seed
