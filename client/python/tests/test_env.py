"""The single environment: Gymnasium's rules, rewards, options, bad input and rendering."""

import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from flights import EVERY_GAME, fly_episode
from programs import arena_json
from thrust_arena import GAMES, ArenaEnv, Error


def thrust_toward(observation):
    dx, dy = np.sign(observation[:2])
    return [dx, -dx, dy, -dy]


def total_reward(env, policy):
    recorded = gymnasium.wrappers.RecordEpisodeStatistics(env)
    info = fly_episode(recorded, policy, seed=1)
    return info["episode"]["r"], info["score"]


def test_the_games_are_those_of_the_programs():
    assert list(GAMES) == [game["name"] for game in arena_json("games")["games"]]


@pytest.mark.filterwarnings("ignore:.*(infinity|symmetric and normalized|no display)")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", EVERY_GAME)
def test_gymnasiums_checks_pass(game):
    check_env(gymnasium.make(GAMES[game].env_id).unwrapped)


def test_rewards_add_up_to_about_the_score_and_also_pay_for_getting_closer():
    env = ArenaEnv("chase", course="classic", decision_ticks=4)
    reward, score = total_reward(env, thrust_toward)
    assert score > 100
    assert reward == pytest.approx(score, abs=1)
    short = ArenaEnv("chase", course="classic", episode_ticks=30)
    assert total_reward(short, thrust_toward) > (0.1, 0)
    assert total_reward(short, lambda seen: thrust_toward(-seen))[0] < -0.1


def test_a_crash_terminates_and_the_clock_truncates():
    def last_step(env):
        env.reset(seed=1)
        steps = 1
        while not any((result := env.step([0, 0]))[2:4]):
            steps += 1
        with pytest.raises(ResetNeeded):
            env.step([0, 0])
        return steps, *result[2:4], result[4]["is_success"]

    assert last_step(ArenaEnv("lander"))[1:] == (True, False, False)
    assert last_step(ArenaEnv("lander", decision_ticks=4, episode_ticks=9)) == (
        3,
        False,
        True,
        False,
    )


def test_resets_go_on_to_new_episodes_and_unseeded_environments_differ():
    env = ArenaEnv("lander")
    starts = [
        env.reset(seed=1),
        env.reset(),
        ArenaEnv("lander").reset(),
        ArenaEnv("lander").reset(),
    ]
    starts.append(ArenaEnv("lander", evaluation=True).reset(seed=1))
    assert len({observation.tobytes() for observation, _ in starts}) == len(starts)


def test_a_pickled_environment_keeps_its_options():
    env = ArenaEnv("chase", sensors="coarse,x", decision_ticks=3)
    assert pickle.loads(pickle.dumps(env)).interface == env.interface


def test_actions_are_clipped_and_taken_in_any_float_form():
    def after(action):
        env = ArenaEnv("chase")
        env.reset(seed=1)
        return env.step(action)[0].tolist()

    strided = np.array([1, 9, 0, 9, 0, 9, 1, 9], np.float32)[::2]
    expected = after(np.array([1, 0, 0, 1], np.float32))
    assert after([1, 0, 0, 1]) == after(np.array([7.0, -3, 0, 1])) == after(strided) == expected
    assert after([0, 0, 0, 1]) != expected


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (np.zeros(3), ValueError, r"shape \(4,\), not \(3,\)"),
        (np.zeros((1, 4)), ValueError, r"shape \(4,\), not \(1, 4\)"),
        (0.5, ValueError, r"shape \(4,\), not \(\)"),
        (np.zeros(4, np.int64), TypeError, "floats, not int64"),
        (np.zeros(4, complex), TypeError, "floats, not complex"),
        (["0", "0", "0", "0"], TypeError, "floats, not <U1"),
        (None, TypeError, "floats, not object"),
        ([0, [0, 0]], TypeError, "an array of floats"),
        ([0, np.nan, 0, 0], ValueError, "finite, but right is nan"),
        ([0, 0, 0, -np.inf], ValueError, "finite, but lower is -inf"),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, error, message):
    env, untouched = ArenaEnv("chase"), ArenaEnv("chase")
    env.reset(seed=1)
    untouched.reset(seed=1)
    with pytest.raises(error, match=message):
        env.step(action)
    np.testing.assert_equal(env.step(np.ones(4)), untouched.step(np.ones(4)))


@pytest.mark.parametrize(
    ("game", "options", "error", "message"),
    [
        ("chess", {}, Error, "chase"),
        ("chase", {"course": "moon"}, Error, "classic"),
        ("chase", {"sensors": "sonar"}, Error, "coarse"),
        ("chase", {"drawing": "###"}, Error, "no courses from drawings"),
        ("chase", {"decision_ticks": 0}, Error, "decision_ticks is 0"),
        ("chase", {"episode_ticks": 10**9}, Error, "from 1 to 10000"),
        ("chase", {"opponents": ["stock:ace"]}, Error, "flown alone"),
        ("chase", {"colour": "red"}, TypeError, "no option colour"),
        ("chase", {"render_mode": "ansi"}, ValueError, "rgb_array"),
        ("race", {"seats": 9}, Error, "from 2 to 8"),
        ("race", {"opponents": []}, Error, "at least one opponent"),
        ("race", {"opponents": "stock:ace"}, TypeError, "a list"),
        ("race", {"opponents": [Path("absent.pilot")]}, Error, "absent.pilot"),
        ("race", {"opponents": GAMES["lander"].stock_pilots}, Error, "can't play race"),
    ],
)
def test_bad_options_are_refused(game, options, error, message):
    with pytest.raises(error, match=message):
        ArenaEnv(game, **options)


@pytest.mark.parametrize("game", EVERY_GAME)
def test_pictures_show_the_flight_and_leave_it_alone(game):
    env, unseen = ArenaEnv(game, "rgb_array"), ArenaEnv(game)
    action = env.action_space.high * 0.3
    env.reset(seed=1)
    first = env.render()
    env.reset(seed=1)
    np.testing.assert_array_equal(env.render(), first)
    unseen.reset(seed=1)
    for _ in range(3):
        np.testing.assert_equal(env.step(action), unseen.step(action))
        last = env.render()
    assert first.shape == (544, 800, 3)
    assert (first.max(axis=2) > 128).sum() > 50
    assert (first != last).any()


def test_a_window_without_a_display_warns():
    with pytest.warns(UserWarning, match="no display"):
        ArenaEnv("chase", "human").reset()
