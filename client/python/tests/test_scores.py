"""The same seed and actions give the scores that the C++ programs give."""

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper

from flights import EVERY_GAME, arena_eval, fly_episodes, rivals_for
from thrust_arena import GAMES, ArenaEnv, Error, save_onnx_pilot

EPISODES = 6


def reflex_weights(env):
    """Each action follows one input by a power of two, so any arithmetic gives the same bits."""
    weights = np.zeros((*env.observation_space.shape, *env.action_space.shape), np.float32)
    for action in range(weights.shape[1]):
        weights[action // 2, action] = -4 if action % 2 else 4
    return weights


def linear_model(weights):
    ends = [
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, size])]
        for name, size in zip("xy", weights.shape, strict=True)
    ]
    node = helper.make_node("MatMul", ["x", "w"], ["y"])
    graph = helper.make_graph([node], "reflex", *ends, [numpy_helper.from_array(weights, "w")])
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]).SerializeToString()


@pytest.mark.parametrize("game", EVERY_GAME)
def test_scores_are_those_of_arena_eval(game):
    opponents, course = rivals_for(game), GAMES[game].courses[:2][-1]
    env = ArenaEnv(game, course=course, opponents=opponents, decision_ticks=3, evaluation=True)
    weights = reflex_weights(env)
    save_onnx_pilot(linear_model(weights), "reflex.pilot", env.interface)
    endings = fly_episodes(env, lambda observation: observation @ weights, EPISODES)

    report = arena_eval("reflex.pilot", EPISODES, opponents)
    assert any(report["scores"])
    assert [info["score"] for info in endings] == list(np.float32(report["scores"]))
    if "success_rate" in report:
        assert np.mean([info["is_success"] for info in endings]) == report["success_rate"]


def test_a_model_of_the_wrong_size_is_refused():
    with pytest.raises(Error, match="9 inputs"):
        save_onnx_pilot(linear_model(np.ones((9, 4), "f")), "x.pilot", ArenaEnv("chase").interface)
