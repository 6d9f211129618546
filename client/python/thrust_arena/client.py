"""A client for a running server: frames, targets, the ladder, and flying a ship live."""

import contextlib
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self

from . import _core
from ._core import Error
from .games import Flags, Floats
from .options import Path

_POLL_SECONDS = 0.25


@dataclass(frozen=True, eq=False)
class Frame:
    """One moment of an arena. A ship's id is its row, and lengths are in pixels, y downward."""

    arena: str
    game: str
    tick: int
    size: tuple[float, float]
    squads: Sequence[tuple[str, int]]
    """The name and the number of ships of each, in the order of the rows."""
    positions: Floats
    goals: Floats
    nozzles: Floats
    """From 0 to 1, in four steps."""
    scores: NDArray[np.int32]
    learning: Flags
    out: Flags
    driven: Flags
    dials: Mapping[str, Floats]
    targets: Floats
    """Where spectators' targets are."""
    props: Floats
    """Where shots, pads and the like are."""


@dataclass(frozen=True)
class Standing:
    """A pilot's place on a ladder. `low` and `high` bound its rating at 95%."""

    rank: int
    name: str
    owner: str
    rating: float
    low: float
    high: float
    matches: int


@dataclass(frozen=True)
class Entry:
    """A submitted pilot. Its state is `playing`, `rated` or `withdrawn`."""

    name: str
    game: str
    version: int
    state: str
    hash: str


_Row = TypeVar("_Row", Standing, Entry)


def _read_rows(kind: type[_Row], table: Sequence[Mapping[str, Any]]) -> list[_Row]:
    def cell(value: Any, wanted: object) -> Any:
        return int(value) if wanted is int else value  # tables have no whole numbers

    return [kind(*(cell(row[each.name], each.type) for each in fields(kind))) for row in table]


class Connection:
    """A session with a server. A refusal, or the end of the session, raises `Error`.

    It watches one arena at a time, so `frames` and `fly` need a connection each to overlap.
    """

    def __init__(self, line: _core.Line) -> None:
        self._line = line
        welcome = line.welcome()
        self.role: str = welcome["role"].lower()
        self.name: str = welcome["name"]
        self.arenas: Mapping[str, str] = welcome["arenas"]
        """The game of each arena, by name."""
        self.ladders: Sequence[str] = welcome["ladders"]
        """The games that have standings."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """End the session."""
        self._line.close()

    def frames(self, arena: str = "") -> Iterator[Frame]:
        """Yield 20 frames a second, for ever. A slow reader is never more than 20 behind."""
        self._line.watch(arena)
        while True:
            yield Frame(**self._line.next_frame())

    def place_target(self, x: float, y: float, ship: int | None = None, arena: str = "") -> int:
        """Call one ship to a place, or all ships near it. Returns the target's id."""
        return self._line.place_target(x, y, ship, arena)

    def standings(self, game: str) -> list[Standing]:
        """Return a game's ladder, best first."""
        return _read_rows(Standing, self._line.standings(game))

    def submit(self, pilot: Path, name: str | None = None, game: str | None = None) -> Entry:
        """Enter a pilot file on a ladder, by default under its file's name and in its own game."""
        return _read_rows(Entry, self._line.submit(os.fspath(pilot), name, game))[0]

    def entries(self) -> list[Entry]:
        """Return the pilots that this login controls."""
        return _read_rows(Entry, self._line.pilots())

    def await_standing(self, entry: Entry, timeout: float = 600) -> Standing:
        """Wait until the ladder has rated an entry, for at most `timeout` seconds."""
        deadline = time.monotonic() + timeout
        while self._state(entry) == "playing":
            if time.monotonic() >= deadline:
                raise TimeoutError(f"{entry.name} is still playing after {timeout:g} s")
            time.sleep(_POLL_SECONDS)
        for standing in self.standings(entry.game):
            if standing.name == entry.name:
                return standing
        raise Error(f"{entry.name} is no longer on the {entry.game} ladder")

    def fly(
        self,
        policy: Callable[[Floats], ArrayLike | None],
        *,
        arena: str = "",
        sensors: str | None = None,
        seconds: float = float("inf"),
    ) -> int:
        """Add a ship, steer it by `policy` until that returns None or time is up, and leave.

        `policy` gets the newest observation, as an environment with these `sensors` gives it, up to
        20 times a second. The arena never waits: an action holds until the next, and five seconds
        without one lose the ship. Returns its score, which counts for no rating.
        """
        game = next(self.frames(arena)).game
        inputs = _core.chosen_inputs(game, sensors)
        self._line.board(True)
        try:
            deadline = time.monotonic() + seconds
            while True:
                senses, score = self._line.next_senses()
                if max(inputs) >= len(senses):
                    raise Error(f"the server's {game} has fewer inputs than this package's")
                if time.monotonic() >= deadline or (action := policy(senses[inputs])) is None:
                    return score
                self._line.steer(game, action)
        finally:
            with contextlib.suppress(Error):  # a session that has ended has no ship
                self._line.board(False)

    def _state(self, entry: Entry) -> str | None:
        alike = (e for e in self.entries() if (e.name, e.game) == (entry.name, entry.game))
        return next((each.state for each in alike), None)


def connect(server: str | None = None, *, invite: str | None = None) -> Connection:
    """Connect to `HOST:PORT`, or else to the server of the invite or of the last `arena login`.

    With neither of those two, the session is a spectator's, by default at localhost:7160.
    """
    return Connection(_core.Line(server, invite))
