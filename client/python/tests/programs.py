"""Runs the project's programs and the examples, as their users would."""

import json
import os
import subprocess
import sys
from pathlib import Path

PACKAGE_FOLDER = Path(__file__).parents[1]
BIN = Path(os.environ.get("ARENA_BIN", PACKAGE_FOLDER.parents[1] / "build/bin"))
PATIENCE_SECONDS = 600


def run(*command):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def arena(*arguments):
    return run(BIN / "arena", *arguments)


def arena_json(*arguments):
    return json.loads(arena(*arguments, "--json"))


def example(name, *arguments):
    return run(sys.executable, PACKAGE_FOLDER / "examples" / name, *arguments)


class Server:
    """An arena-server on a free port, with the user logged in to it as the entrant `ada`."""

    def __init__(self, data):
        flags = ["--listen", "127.0.0.1:0", "--data", data, "--ships", "5", "--threads", "1"]
        self.process = subprocess.Popen(
            [BIN / "arena-server", *flags], stdout=subprocess.PIPE, text=True
        )
        try:
            line = next(line for line in self.process.stdout if line.startswith("listening on"))
            self.address = line.split()[-1]
            self.host_invite = (data / "host.invite").read_text()
            arena("login", self.host_invite.strip())
            arena("login", arena("invite", "ada").split()[-1])
        except BaseException:
            self.stop()
            raise

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
