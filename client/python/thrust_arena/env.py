"""One ship in a world of its own, as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from numpy.typing import ArrayLike
from typing_extensions import Unpack

from .display import RENDER_MODES, Display, Picture
from .games import Floats, space_of
from .options import Options, checked_seed, make_worlds

_THE_WORLD = np.ones(1, np.bool_)


class ArenaEnv(gymnasium.Env[Floats, ArrayLike], EzPickle):
    """A step's reward is the change in the fitness that `arena train` climbs.

    `info["score"]` is the game's own score so far. In games with a goal, an episode's last step
    also has `info["is_success"]`.
    """

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(
        self, game: str, render_mode: str | None = None, **options: Unpack[Options]
    ) -> None:
        EzPickle.__init__(self, game, render_mode, **options)
        self._worlds, self.interface = make_worlds(game, options, count=1, threads=1, filmed=True)
        self.observation_space = space_of(self.interface.inputs)
        self.action_space = space_of(self.interface.actions)
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": self.interface.decisions_per_second}
        self._display = Display(self._worlds, render_mode, self.interface.decisions_per_second)
        self._observation = self._worlds.observations
        self._seeded = False
        self._flying = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """Start the next episode of a series, which a seed begins anew."""
        super().reset(seed=seed)
        if seed is None and not self._seeded:
            seed = int(self.np_random.integers(2**63))
        if seed is not None:
            self._worlds.seed([checked_seed(seed)])
        self._worlds.restart(_THE_WORLD)
        self._seeded = self._flying = True
        if self.render_mode == "human":
            self._display.show()
        return self._observation.copy(), {"score": self._worlds.scores.item()}

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        """Hold the action, clipped to its range, for one decision."""
        if not self._flying:
            raise ResetNeeded("no episode is under way; call reset()")
        reward, terminated, truncated, score = self._worlds.step_alone(action)
        info: dict[str, Any] = {"score": score}
        if terminated or truncated:
            self._flying = False
            if (success := self._worlds.successes.item()) >= 0:
                info["is_success"] = bool(success)
        if self.render_mode == "human":
            self._display.show()
        return self._observation.copy(), reward, terminated, truncated, info

    def render(self) -> Picture | None:  # type: ignore[override]
        """Return a picture in `rgb_array` mode. In `human` mode every step draws itself."""
        return self._display.picture(0) if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        """Close the window, if there is one."""
        self._display.close()
