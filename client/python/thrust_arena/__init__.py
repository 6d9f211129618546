"""Thrust Arena's games as Gymnasium environments, pilot files from policies, and a server client.

Importing the package registers `ThrustArena/Chase-v1` and so on for every game.
"""

import gymnasium

from ._core import Error, __version__
from .client import Connection, Entry, Frame, Standing, connect
from .env import ArenaEnv
from .export import save_onnx_pilot, save_pilot
from .games import GAMES, Channel, Game, Interface
from .vector import ArenaVectorEnv

__all__ = [
    "GAMES",
    "ArenaEnv",
    "ArenaVectorEnv",
    "Channel",
    "Connection",
    "Entry",
    "Error",
    "Frame",
    "Game",
    "Interface",
    "Standing",
    "__version__",
    "connect",
    "save_onnx_pilot",
    "save_pilot",
]

for _game in GAMES.values():
    gymnasium.register(
        _game.env_id,
        entry_point="thrust_arena:ArenaEnv",
        vector_entry_point="thrust_arena:ArenaVectorEnv",
        kwargs={"game": _game.name},
    )
