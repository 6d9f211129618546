"""Many worlds stepped by one native call, as a Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike
from typing_extensions import Unpack

from .display import RENDER_MODES, Display, Picture
from .games import Flags, Floats, space_of
from .options import Options, checked_seed, make_worlds

Info = dict[str, Any]


class ArenaVectorEnv(VectorEnv[Floats, ArrayLike, Any]):
    """Gives exactly what `SyncVectorEnv` gives over as many `ArenaEnv`, in 32-bit floats."""

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
        **options: Unpack[Options],
    ) -> None:
        self._worlds, self.interface = make_worlds(
            game, options, count=num_envs, threads=threads, filmed=render_mode is not None
        )
        self.num_envs = num_envs
        self.single_observation_space = space_of(self.interface.inputs)
        self.single_action_space = space_of(self.interface.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = render_mode
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {
            **self.metadata,
            "autoreset_mode": self.autoreset_mode,
            "render_fps": self.interface.decisions_per_second,
        }
        self._display = Display(self._worlds, render_mode, self.interface.decisions_per_second)
        self._observations = self._worlds.observations.reshape(num_envs, -1)
        self._all = np.ones(num_envs, np.bool_)
        self._started = False
        self._ended = ~self._all

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """Start the next episode in every world, or in those of `options["reset_mask"]`.

        World i takes `seed + i`, or `seed[i]`.
        """
        chosen = self._chosen((options or {}).get("reset_mask"))
        if seed is not None or not self._started:
            seeds = zip(self._seeds(seed), chosen, strict=True)
            self._worlds.seed([each if on else None for each, on in seeds])
        self._worlds.restart(chosen)
        self._started = True
        self._ended &= ~chosen
        if self.render_mode == "human":
            self._display.show()
        return self._observations.copy(), self._scores(chosen)

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, Info]:
        """Hold each world's row of actions, clipped to their ranges, for one decision."""
        if not self._started:
            raise ResetNeeded("no episode is under way; call reset()")
        restarting = self._ended.any()
        if restarting and self.autoreset_mode == AutoresetMode.DISABLED:
            raise ResetNeeded("some episodes have ended; call reset() with a reset_mask")
        worlds = self._worlds
        worlds.step(actions)
        if restarting:
            worlds.restart(self._ended)
        terminated, truncated = worlds.terminated.copy(), worlds.truncated.copy()
        self._ended = terminated | truncated
        info = self._close_episodes() if self._ended.any() else self._scores(self._all)
        if self.render_mode == "human":
            self._display.show()
        return self._observations.copy(), worlds.rewards.copy(), terminated, truncated, info

    def render(self) -> tuple[Picture, ...] | None:  # type: ignore[override]
        """Return a picture of each world in `rgb_array` mode. `human` mode shows the first."""
        if self.render_mode != "rgb_array":
            return None
        return tuple(self._display.picture(world) for world in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        """Close the window, if there is one."""
        self._display.close()

    def _chosen(self, mask: object) -> Flags:
        if mask is None:
            return self._all
        if not isinstance(mask, np.ndarray) or mask.dtype != np.bool_:
            raise TypeError("reset_mask must be an array of bools")
        if mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have shape ({self.num_envs},), not {mask.shape}")
        if not self._started and not mask.all():
            raise ResetNeeded("the first reset must be of every world")
        return mask

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        seeds: list[int | None] = [None] * self.num_envs if seed is None else list(seed)
        if len(seeds) != self.num_envs:
            raise ValueError(f"there are {len(seeds)} seeds for {self.num_envs} worlds")
        if not self._started:
            seeds = [int(self.np_random.integers(2**63)) if s is None else s for s in seeds]
        return [None if each is None else checked_seed(each) for each in seeds]

    def _scores(self, mask: Flags) -> Info:
        return {"score": self._worlds.scores.copy(), "_score": mask.copy()}

    def _close_episodes(self) -> Info:
        """Return the info of a step on which some episodes ended, and restart those if due."""
        ended, successes = self._ended, self._worlds.successes
        same_step = self.autoreset_mode == AutoresetMode.SAME_STEP
        last = self._scores(ended if same_step else self._all)
        if (judged := ended & (successes >= 0)).any():
            last |= {"is_success": judged & (successes > 0), "_is_success": judged}
        if not same_step:
            return last
        final = np.full(self.num_envs, None)
        final[ended] = np.fromiter(self._observations[ended], object)
        self._worlds.restart(ended)
        self._ended = ~self._all
        return self._scores(self._all) | {
            "final_obs": final,
            "_final_obs": ended,
            "final_info": last,
            "_final_info": ended.copy(),
        }
