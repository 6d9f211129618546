"""The native vector environment in the form that Stable-Baselines3 takes."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn
from typing_extensions import Unpack

from .display import Picture
from .games import Floats
from .options import Options
from .vector import ArenaVectorEnv


class ArenaVecEnv(VecEnv):
    """Its infos are empty but for an episode's last, which has `score` and any `is_success`."""

    def __init__(
        self,
        game: str,
        num_envs: int,
        render_mode: str | None = None,
        *,
        threads: int = 1,
        **options: Unpack[Options],
    ) -> None:
        self.worlds = ArenaVectorEnv(
            game,
            num_envs,
            render_mode,
            autoreset_mode=AutoresetMode.SAME_STEP,
            threads=threads,
            **options,
        )
        super().__init__(
            num_envs, self.worlds.single_observation_space, self.worlds.single_action_space
        )
        self.metadata = self.worlds.metadata

    def reset(self) -> Floats:
        """Start the next episode in every world, from the seeds given to `seed` if any."""
        observations, _ = self.worlds.reset(seed=self._seeds)
        self._reset_seeds()
        return observations

    def step_async(self, actions: Floats) -> None:
        """Keep the actions for `step_wait`."""
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        """Step every world, and restart those whose episodes end."""
        observations, rewards, terminated, truncated, info = self.worlds.step(self._actions)
        ended = terminated | truncated
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for world in np.flatnonzero(ended):
            last = info["final_info"]
            infos[world] = {
                "terminal_observation": info["final_obs"][world],
                "TimeLimit.truncated": bool(truncated[world]),
                **{key: last[key][world].item() for key in last if not key.startswith("_")},
            }
        return observations, rewards, ended, infos

    def close(self) -> None:
        """Close the window, if there is one."""
        self.worlds.close()

    def get_images(self) -> Sequence[Picture | None]:
        """Return a picture of each world, in `rgb_array` mode."""
        return self.worlds.render() or [None] * self.num_envs

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """Return an attribute, which all worlds share."""
        return self._for_each(getattr(self.worlds, attr_name), indices)

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """Set an attribute, which all worlds share."""
        self._need_all(indices)
        setattr(self.worlds, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """Call a method of the vector environment once, for all worlds."""
        self._need_all(indices)
        return self._for_each(getattr(self.worlds, method_name)(*args, **kwargs), indices)

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: VecEnvIndices = None,
    ) -> list[bool]:
        """Say that no world has a wrapper of its own."""
        return self._for_each(False, indices)

    def _for_each(self, value: Any, indices: VecEnvIndices) -> list[Any]:
        return [value for _ in self._get_indices(indices)]

    def _need_all(self, indices: VecEnvIndices) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise ValueError("the worlds share one environment, so this must apply to them all")
