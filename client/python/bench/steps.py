"""Measures steps a second through Python, on one core and by CPU time, with random actions.

Arguments are the numbers of worlds to time each game with. Without any it takes 4,096, and also
compares one lander with LunarLander, which needs Gymnasium's Box2D.
"""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import gymnasium

from thrust_arena import GAMES

SHIPS = 4096
ROUNDS = 5
ROUND_SECONDS = 0.4


def stepper(env: Any) -> Callable[[], int]:
    """Return a function that takes some steps, resets included, and says how many."""
    env.action_space.seed(1)
    actions = [env.action_space.sample() for _ in range(97)]
    env.reset(seed=1)

    def step_one() -> int:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return len(actions)

    def step_many() -> int:
        for action in actions:
            env.step(action)
        return len(actions) * env.num_envs

    return step_many if isinstance(env, gymnasium.vector.VectorEnv) else step_one


def rate(step: Callable[[], int]) -> float:
    steps, start = 0, time.process_time()
    while (seconds := time.process_time() - start) < ROUND_SECONDS:
        steps += step()
    return steps / seconds


def measure(envs: dict[str, Any]) -> list[float]:
    """Print and return each one's median. They take turns, so that drift affects all alike."""
    steppers = [stepper(env) for env in envs.values()]
    rounds = [[rate(step) for step in steppers] for _ in range(ROUNDS)]
    medians = [statistics.median(rates) for rates in zip(*rounds, strict=True)]
    for name, median in zip(envs, medians, strict=True):
        print(f"{name:<32}{median:>14,.0f} steps/s")
    return medians


def compare_landers() -> None:
    ours, theirs = measure(
        {
            "one lander": gymnasium.make(GAMES["lander"].env_id),
            "one LunarLander-v3": gymnasium.make("LunarLander-v3"),
        }
    )
    print(f"lander is {ours / theirs:.1f} times as fast\n")


def main() -> None:
    sizes = [int(argument) for argument in sys.argv[1:]]
    if not sizes:
        compare_landers()
        full = gymnasium.make_vec(GAMES["chase"].env_id, SHIPS, sensors="full")
        measure({f"{SHIPS} chase, full sensors": full})
    for game in GAMES.values():
        measure({f"{n} {game.name}": gymnasium.make_vec(game.env_id, n) for n in sizes or [SHIPS]})


if __name__ == "__main__":
    main()
