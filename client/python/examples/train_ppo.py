"""Train a chase pilot with PPO, submit it to the race ladder, and print its rank.

Log in first with `arena login INVITE`.
"""

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

import thrust_arena
from thrust_arena.sb3 import ArenaVecEnv

thrust_arena.connect().close()  # better to hear of a missing server now than after training

torch.set_num_threads(1)  # faster for a net this small
env = VecNormalize(ArenaVecEnv("chase", 64, course="classic", decision_ticks=8))
model = PPO(
    "MlpPolicy", env, n_steps=64, batch_size=512, n_epochs=4, gamma=0.9, learning_rate=1e-3, seed=1
)
model.learn(200_000)
thrust_arena.save_pilot(model, "ppo.pilot")

with thrust_arena.connect() as server:
    entry = server.submit("ppo.pilot", game="race")
    standing = server.await_standing(entry)
    print(f"{standing.name} is ranked {standing.rank}, with a rating of {standing.rating:.0f}")
