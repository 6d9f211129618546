"""Renders an environment's worlds, as arrays or in a window at the pace of the game."""

import time
import warnings

import numpy as np
from numpy.typing import NDArray

from . import _core

Picture = NDArray[np.uint8]

RENDER_MODES = ["human", "rgb_array"]
_SHORTEST_FRAME_SECONDS = 1 / 60
_LONGEST_LAG_SECONDS = 0.1


class Display:
    """The screens of some worlds, each made when it is first drawn on."""

    def __init__(self, worlds: _core.Worlds, mode: str | None, steps_per_second: float) -> None:
        if mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be None or one of {RENDER_MODES}, not {mode!r}")
        self._worlds = worlds
        self._windowed = mode == "human"
        self._step_seconds = 1 / steps_per_second
        self._screens: dict[int, _core.Screen] = {}
        self._due = 0.0
        self._drawn = 0.0

    def picture(self, world: int) -> Picture:
        """Return the world as it is now."""
        screen = self._screen(world)
        screen.draw(self._worlds, world)
        return screen.pixels()

    def show(self) -> None:
        """Draw the first world in the window, and wait until its next step is due."""
        screen = self._screen(0)
        if time.monotonic() - self._drawn >= _SHORTEST_FRAME_SECONDS:
            screen.draw(self._worlds, 0)
            self._drawn = time.monotonic()
        now = time.monotonic()
        self._due = max(self._due + self._step_seconds, now - _LONGEST_LAG_SECONDS)
        if screen.visible:
            time.sleep(max(self._due - now, 0))

    def close(self) -> None:
        """Close the window, if there is one."""
        self._screens.clear()

    def _screen(self, world: int) -> _core.Screen:
        if world not in self._screens:
            self._screens[world] = _core.Screen(self._windowed)
            if self._windowed and not self._screens[world].visible:
                warnings.warn('there is no display for render_mode="human"', stacklevel=4)
        return self._screens[world]
