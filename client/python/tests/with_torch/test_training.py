"""Training with Stable-Baselines3, and turning its models and PyTorch modules into pilots."""

import re

import gymnasium
import numpy as np
import pytest
import stable_baselines3 as sb3
import torch
from stable_baselines3.common import env_checker, vec_env

from flights import EVERY_GAME, arena_eval, fly_episodes
from programs import arena, example
from thrust_arena import GAMES, ArenaEnv, ArenaVectorEnv, Error, save_pilot
from thrust_arena.sb3 import ArenaVecEnv

torch.set_num_threads(1)


def exported_actions(pilot, observations):
    """Return what the pilot file does, by way of `arena export`."""
    from onnx.reference import ReferenceEvaluator

    arena("export", pilot, "--out", "back.onnx")
    return ReferenceEvaluator("back.onnx").run(None, {"inputs": observations})[0]


def observations_for(env):
    # Wide enough for VecNormalize to clip some.
    return np.random.default_rng(1).normal(0, 3, (200, len(env.inputs))).astype(np.float32)


@pytest.mark.filterwarnings("ignore:We recommend you to use a symmetric")
@pytest.mark.parametrize("game", EVERY_GAME)
def test_sb3s_checks_pass(game):
    env_checker.check_env(ArenaEnv(game))


def test_the_native_vec_env_matches_sb3s_own():
    options = {"decision_ticks": 12, "episode_ticks": 240}
    native = ArenaVecEnv("lander", 8, **options)
    reference = vec_env.DummyVecEnv([lambda: ArenaEnv("lander", **options)] * 8)
    native.seed(3)
    reference.seed(3)
    np.testing.assert_equal(native.reset(), reference.reset())
    truncations = set()
    for actions in np.random.default_rng(1).uniform(-1, 1, (60, 8, 2)):
        ours, theirs = native.step(actions), reference.step(actions)
        np.testing.assert_equal(ours[:3], theirs[:3])
        for world in np.flatnonzero(ours[2]):
            np.testing.assert_equal(ours[3][world], theirs[3][world])
            truncations.add(ours[3][world]["TimeLimit.truncated"])
    assert truncations == {False, True}


@pytest.mark.parametrize("algorithm", [sb3.PPO, sb3.A2C, sb3.SAC, sb3.TD3])
def test_a_models_pilot_acts_as_the_model_does(algorithm):
    worlds = ArenaVecEnv("lander", 2, decision_ticks=5)
    env = vec_env.VecNormalize(vec_env.VecMonitor(worlds), clip_obs=4)
    quick = {"n_steps": 32} if algorithm in (sb3.PPO, sb3.A2C) else {"buffer_size": 200}
    model = algorithm("MlpPolicy", env, policy_kwargs={"net_arch": [16]}, seed=1, **quick)
    model.learn(128)
    save_pilot(model, "model.pilot")

    observations = observations_for(worlds.worlds.interface)
    expected, _ = model.predict(env.normalize_obs(observations), deterministic=True)
    assert expected.std() > 1e-3
    np.testing.assert_allclose(exported_actions("model.pilot", observations), expected, atol=1e-4)


@pytest.mark.parametrize("vector", [False, True])
def test_a_modules_pilot_takes_gymnasiums_normalisation(vector):
    if vector:
        env = gymnasium.wrappers.vector.NormalizeObservation(ArenaVectorEnv("lander", 3))
    else:
        env = gymnasium.wrappers.NormalizeObservation(gymnasium.make(GAMES["lander"].env_id))
    for seed in range(9):
        env.reset(seed=seed)
        env.step(env.action_space.high)
    nn = torch.nn
    module = nn.Sequential(nn.Linear(7, 8), nn.Tanh(), nn.Dropout(), nn.Linear(8, 2), nn.Sigmoid())
    save_pilot(module, "module.pilot", env)
    assert module.training

    observations = observations_for(env.unwrapped.interface)
    normalised = (observations - env.obs_rms.mean) / np.sqrt(env.obs_rms.var + env.epsilon)
    expected = module.eval()(torch.tensor(normalised).float()).detach()
    np.testing.assert_allclose(exported_actions("module.pilot", observations), expected, atol=1e-3)


def test_what_a_pilot_cannot_do_is_refused():
    env, module = ArenaEnv("chase"), torch.nn.Linear(4, 4)
    with pytest.raises(TypeError, match="no environment"):
        save_pilot(module, "x.pilot")
    with pytest.raises(Error, match="RescaleAction"):
        save_pilot(module, "x.pilot", gymnasium.wrappers.RescaleAction(env, -1, 1))
    with pytest.raises(Error, match="can't find"):
        save_pilot(module, "x.pilot", gymnasium.make("CartPole-v1"))
    with pytest.raises(Error, match="can't take the inputs"):
        save_pilot(torch.nn.Linear(5, 4), "x.pilot", env)
    with pytest.raises(Error, match="Softmax"):
        save_pilot(torch.nn.Sequential(module, torch.nn.Softmax(1)), "x.pilot", env)


def test_a_model_trained_in_other_processes_is_saved():
    env = vec_env.SubprocVecEnv([lambda: ArenaEnv("chase", sensors="full")], "fork")
    save_pilot(sb3.PPO("MlpPolicy", env), "remote.pilot")
    env.close()
    assert arena_eval("remote.pilot", 1)["game"] == "chase"


def test_ppo_scores_100_and_as_much_through_arena_eval():
    options = {"course": "classic", "decision_ticks": 8}
    env = vec_env.VecNormalize(ArenaVecEnv("chase", 64, **options))
    model = sb3.PPO("MlpPolicy", env, n_steps=32, batch_size=512, n_epochs=4, gamma=0.9, seed=2)
    model.learn(100_000)
    save_pilot(model, "ppo.pilot")

    def policy(observation):
        return model.predict(env.normalize_obs(observation), deterministic=True)[0]

    endings = fly_episodes(ArenaEnv("chase", evaluation=True, **options), policy, 16)
    mean, report = np.mean([info["score"] for info in endings]), arena_eval("ppo.pilot", 16)
    print(f"Python {mean}; arena eval {report['mean']}, {report['low']} to {report['high']}")
    assert mean >= 100
    assert report["low"] <= mean <= report["high"]


def test_the_training_example_gets_a_rank(server):
    assert re.fullmatch(r"ppo is ranked \d+, with a rating of -?\d+\n", example("train_ppo.py"))
    assert arena_eval("ppo.pilot", 64)["low"] >= 100
