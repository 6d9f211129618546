"""The client, against a real server."""

import itertools
import os
import signal
import socket
import threading

import numpy as np
import pytest

from programs import arena_json, example
from thrust_arena import GAMES, Error, connect

IDLE = [0, 0, 0, 0]


def await_frame(connection, holds):
    """Return the first frame that passes a test, within a minute of the arena's time."""
    return next(filter(holds, itertools.islice(connection.frames(), 1200)))


def test_frames_are_arrays_and_show_a_placed_target(server):
    with connect() as session:
        assert (session.role, session.name) == ("entrant", "ada")
        first, second = itertools.islice(session.frames(), 2)
        assert session.arenas[first.arena] == first.game == "chase"
        assert second.tick > first.tick
        assert (first.positions.shape, first.nozzles.shape) == ((5, 2), (5, 4))
        assert ((first.positions >= 0) & (first.positions <= first.size)).all()
        assert first.learning.all()
        assert not first.driven.any()

        session.place_target(3, 5.5, ship=2)
        called = await_frame(session, lambda frame: len(frame.targets))
        assert called.targets.tolist() == [called.goals[2].tolist()] == [[3, 5.5]]
        with pytest.raises(Error, match="outside"):
            session.place_target(-1, np.nan)
        with pytest.raises(Error, match="nowhere"):
            next(session.frames("nowhere"))


def test_a_submitted_pilot_gets_the_rank_that_the_command_shows(server):
    with connect() as session:
        entry = session.submit("stock:ace", name="mine", game="race")
        standing = session.await_standing(entry)
        assert (standing.name, standing.owner) == ("mine", "ada")
        assert standing.matches > 0
        assert standing.low < standing.rating < standing.high
        names = {pilot["name"] for pilot in arena_json("standings", "--game", "race")["pilots"]}
        assert {each.name for each in session.standings("race")} == names
        with pytest.raises(Error, match="can't play race"):
            session.submit(GAMES["lander"].stock_pilots[0], game="race")


def test_a_spectator_may_only_watch(server, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "nobody"))
    with connect(server.address) as session:
        assert session.role == "spectator"
        with pytest.raises(Error, match="fly a ship"):
            session.fly(lambda _: IDLE)
    with connect(invite=server.host_invite) as session:
        assert session.role == "host"


def test_a_function_flies_a_ship_even_when_its_id_changes(server):
    seated, leave = threading.Event(), threading.Event()

    def wait_to_leave(_):
        seated.set()
        return None if leave.is_set() else IDLE

    with connect(invite=server.host_invite) as earlier, connect() as session:
        guest = threading.Thread(target=earlier.fly, args=[wait_to_leave])
        guest.start()
        assert seated.wait(60)

        def to_the_right_wall(observation):
            leave.set()
            return None if observation[0] > 0.99 and not guest.is_alive() else [1, 0, 0, 0]

        last = []
        session.fly(
            lambda seen: last.append(seen) or to_the_right_wall(seen), sensors="x", seconds=120
        )
        assert last[-1] > 0.99
        assert await_frame(session, lambda frame: len(frame.scores) == 5)


def test_the_arena_goes_on_without_a_stuck_policy_and_frees_its_seat(server):
    with connect() as session, connect() as watcher:

        def stuck(_):
            assert await_frame(watcher, lambda frame: frame.driven.any())
            assert await_frame(watcher, lambda frame: not frame.driven.any())
            return IDLE

        calls = iter([stuck])
        with pytest.raises(Error, match="taken the ship away"):
            session.fly(lambda seen: next(calls, lambda _: IDLE)(seen), seconds=120)
        with pytest.raises(ValueError, match="left is nan"):
            session.fly(lambda _: [np.nan, 0, 0, 0])


def test_the_end_of_a_session_is_an_error(server):
    closed, orphan = connect(), connect()
    closed.close()
    with pytest.raises(Error, match="closed"):
        closed.standings("race")
    frames = orphan.frames()
    next(frames)
    server.stop()
    with pytest.raises(Error):
        list(frames)


def test_ctrl_c_ends_a_wait():
    with socket.create_server(("127.0.0.1", 0)) as mute:
        accepted = []

        def interrupt_the_caller():
            accepted.append(mute.accept()[0])
            os.kill(os.getpid(), signal.SIGUSR1)

        previous = signal.signal(signal.SIGUSR1, signal.default_int_handler)
        threading.Thread(target=interrupt_the_caller).start()
        with pytest.raises(KeyboardInterrupt):
            connect(f"127.0.0.1:{mute.getsockname()[1]}")
        signal.signal(signal.SIGUSR1, previous)
        accepted[0].close()


def test_the_live_example_reaches_targets(server):
    assert int(example("fly_live.py", 6).split()[0]) > 0
