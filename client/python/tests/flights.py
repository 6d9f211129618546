"""Flies Python policies through the episodes that `arena eval` uses."""

from programs import arena_json
from thrust_arena import GAMES

EVERY_GAME = list(GAMES)
SEED = 7


def rivals_for(game):
    """Return opponents for a game that needs them."""
    return list(GAMES[game].stock_pilots[:2]) if GAMES[game].most_seats > 1 else None


def fly_episode(env, policy, seed=None):
    """Return the last info."""
    observation, _ = env.reset(seed=seed)
    while True:
        observation, _, terminated, truncated, info = env.step(policy(observation))
        if terminated or truncated:
            return info


def fly_episodes(env, policy, episodes):
    return [fly_episode(env, policy, None if index else SEED) for index in range(episodes)]


def arena_eval(pilot, episodes, opponents=None):
    against = [word for each in opponents or [] for word in ("--against", each)]
    return arena_json("eval", pilot, "--episodes", episodes, "--seed", SEED, *against)
