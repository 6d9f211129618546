"""Fly a ship in a live chase or race arena for some seconds, from a plain function.

Log in first with `arena login INVITE`.
"""

import sys

import numpy as np

import thrust_arena


def toward_the_target(observation: np.ndarray) -> list[float]:
    dx, dy, vx, vy = observation
    right, down = 4 * dx - vx, 4 * dy - vy - 0.1
    return [right, -right, down, -down]  # the left, right, upper and lower nozzles


seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 30
with thrust_arena.connect() as server:
    score = server.fly(toward_the_target, sensors="target_dx,target_dy,vx,vy", seconds=seconds)
print(f"{score} targets in {seconds:g} s")
