"""The native vector environment, beside Gymnasium's own over single environments."""

import sys
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode

from flights import EVERY_GAME
from thrust_arena import GAMES, ArenaVectorEnv

WORLDS = 70  # more than a batch


def known(info):
    """Return what an info's masks vouch for."""
    values = {}
    for key in (key for key in info if not key.startswith("_")):
        mask = info[f"_{key}"]
        value = known(info[key]) if isinstance(info[key], dict) else list(info[key][mask])
        values[key] = (mask, value)
    return values


def assert_alike(native, reference):
    for ours, theirs in zip(native[:-1], reference[:-1], strict=True):
        np.testing.assert_array_equal(ours, theirs)
    np.testing.assert_equal(known(native[-1]), known(reference[-1]))


def compare(game, mode, steps, seed=5, threads=1, **options):
    """Step both alike, and return how many episodes were terminated and how many truncated."""
    name = GAMES[game].env_id
    native = gymnasium.make_vec(name, WORLDS, autoreset_mode=mode, threads=threads, **options)
    reference = gymnasium.make_vec(name, WORLDS, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(native, ArenaVectorEnv)
    assert native.observation_space == reference.observation_space
    assert native.action_space == reference.action_space
    assert_alike(native.reset(seed=seed), reference.reset(seed=seed))
    native.action_space.seed(1)
    endings = np.zeros(2, int)
    for step in range(steps):
        actions = native.action_space.sample()
        result = native.step(actions)
        assert_alike(result, reference.step(actions))
        endings += np.sum(result[2:4], axis=1)
        mask = (result[2] | result[3]) & (mode == AutoresetMode.DISABLED)
        mask[step % WORLDS] |= step % 9 == 0  # in mid-flight
        if mask.any():
            assert_alike(*(env.reset(options={"reset_mask": mask}) for env in (native, reference)))
    return endings


@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_game_matches_single_environments(game):
    ticks = min(GAMES[game].episode_ticks // 25, 160)
    endings = compare(game, AutoresetMode.NEXT_STEP, 70, decision_ticks=ticks)
    assert endings.sum() >= WORLDS - 8


@pytest.mark.parametrize("mode", AutoresetMode)
def test_every_autoreset_mode_matches(mode):
    assert compare("lander", mode, 60, decision_ticks=12, episode_ticks=240).min() > 10


def test_threads_seats_and_lists_of_seeds_change_nothing():
    seeds = list(range(900, 900 - WORLDS, -1))
    options = {"seats": 3, "episode_ticks": 80, "decision_ticks": 8}
    assert compare("race", AutoresetMode.SAME_STEP, 45, seeds, threads=2, **options)[1] > WORLDS


def test_results_are_not_overwritten_by_the_next_step():
    env = ArenaVectorEnv("chase", 3)
    env.reset(seed=1)
    observations, rewards, *_ = env.step(np.ones((3, 4)))
    kept = observations.copy(), rewards.copy()
    env.step(np.zeros((3, 4)))
    np.testing.assert_equal((observations, rewards), kept)


def test_bad_arrays_and_missing_resets_are_refused():
    env = ArenaVectorEnv("chase", 40, autoreset_mode="Disabled", episode_ticks=1)
    actions = np.zeros((40, 4), np.float32)
    with pytest.raises(ResetNeeded):
        env.step(actions)
    with pytest.raises(ValueError, match="2 seeds for 40"):
        env.reset(seed=[1, 2])
    env.reset()
    with pytest.raises(ValueError, match=r"shape \(40, 4\), not \(4, 40\)"):
        env.step(actions.T)
    with pytest.raises(TypeError, match="floats, not bool"):
        env.step(actions > 0)
    with pytest.raises(TypeError, match="bools"):
        env.reset(options={"reset_mask": np.ones(40)})
    with pytest.raises(ValueError, match=r"shape \(40,\)"):
        env.reset(options={"reset_mask": np.ones(4, bool)})
    actions[17, 2] = np.nan
    with pytest.raises(ValueError, match="upper in row 17 is nan"):
        env.step(actions)
    env.step(np.nan_to_num(actions))
    with pytest.raises(ResetNeeded, match="reset_mask"):
        env.step(np.nan_to_num(actions))


def test_other_threads_run_during_a_step():
    env = ArenaVectorEnv("chase", 64, decision_ticks=160)
    env.reset(seed=1)
    actions = np.zeros((64, 4), np.float32)
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that only a released lock lets the other thread in
    try:
        other.start()
        go.set()
        # NumPy also releases the lock at times, so this calls nothing but the extension.
        assert any(env._worlds.step(actions) or ran for _ in range(1_000_000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_each_world_has_a_picture_of_its_own():
    env = ArenaVectorEnv("lander", 2, "rgb_array")
    single = gymnasium.make(GAMES["lander"].env_id, render_mode="rgb_array")
    env.reset(seed=1)
    single.reset(seed=2)
    first, second = env.render()
    np.testing.assert_array_equal(second, single.render())
    assert (first != second).any()
