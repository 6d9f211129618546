"""Runs the benchmarks and their peers, and prints one table. scripts/bench builds them first."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parents[2] / "build/bin"
COLYSEUS = Path(__file__).resolve().parent / "colyseus"


@dataclass
class Row:
    """A target bounds the ratio of our figure to the peer's if there is one, else the figure."""

    what: str
    figure: float
    unit: str
    peer: tuple[str, float] | None = None
    at_most: float | None = None
    at_least: float | None = None
    inverse: bool = False  # the ratio is the peer's figure to ours: times as fast, or as small

    def cells(self):
        figure = f"{number(self.figure)} {self.unit}"
        judged, suffix, peer, ratio = self.figure, f" {self.unit}", "", ""
        if self.peer:
            name, theirs = self.peer
            judged = theirs / self.figure if self.inverse else self.figure / theirs
            suffix = "x better" if self.inverse else "x"
            peer, ratio = f"{name} {number(theirs)}", f"{judged:.2f}{suffix}"
        target, verdict = "", ""
        if self.at_most is not None:
            target, verdict = f"<= {self.at_most:g}{suffix}", outcome(judged <= self.at_most)
        if self.at_least is not None:
            target, verdict = f">= {self.at_least:g}{suffix}", outcome(judged >= self.at_least)
        return [self.what, figure, peer, ratio, target, verdict]


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def outcome(met):
    return "met" if met else "MISSED"


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def load(*arguments):
    return json.loads(output(PROGRAMS / "arena-load", *arguments))


def counters(pattern):
    """Those of each benchmark that matches, by its name and arguments."""
    report = output(
        PROGRAMS / "arena-bench", f"--benchmark_filter={pattern}", "--benchmark_format=json"
    )
    return {run["name"].split("/iterations:")[0]: run for run in json.loads(report)["benchmarks"]}


@cache
def install_colyseus():
    output(
        "npm",
        "ci",
        "--ignore-scripts",
        "--no-audit",
        "--loglevel=error",
        "--prefer-offline",
        cwd=COLYSEUS,
    )


@contextmanager
def flight_file(*arguments):
    with tempfile.NamedTemporaryFile("w") as file:
        print(output(PROGRAMS / "arena-load", "flight", *arguments), file=file, flush=True)
        yield file.name


@contextmanager
def first_line(*command):
    """Of a program that runs for as long as the block does."""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            line = process.stdout.readline()
            if not line:
                raise subprocess.CalledProcessError(process.wait(), command)
            yield line.strip()
        finally:
            process.terminate()


def ticks():
    runs = counters("^against_peers|^one_thread/classic|^two_threads|^memory")
    for benchmark, nets, target in [
        ("quick_learning", "quick, learning", 3),
        ("frozen_on_full", "frozen on full", 2),
    ]:
        for ships in (1024, 32768):
            run = runs[f"against_peers/{benchmark}/{ships}"]
            what = f"Tick of a ship, {nets}, {ships:,} ships"
            eigen = ("Eigen", run["eigen_ns"])
            yield Row(what, run["ns"], "ns", eigen, at_least=target, inverse=True)
            yield Row("", run["ns"], "ns", ("FANN", run["fann_ns"]), inverse=True)
    for ships in (1024, 32768):
        rate = runs[f"one_thread/classic/{ships}"]["ship_ticks_per_second"] / 1e6
        yield Row(f"Ship-ticks, classic, learning, {ships:,} ships", rate, "M/s", at_least=40)
    run = runs["two_threads/32768"]
    alone = ("one thread", run["one_thread_ns"])
    yield Row(
        "Tick on two threads, 32,768 ships", run["ns"], "ns", alone, at_least=1.8, inverse=True
    )
    for learner, target in [("quick", 7000), ("classic", 512)]:
        size = runs[f"memory/{learner}"]["bytes"]
        yield Row(f"Memory for a {learner} learner", size, "bytes", at_most=target)


def codec():
    install_colyseus()
    (ours,) = counters("^codec").values()
    with flight_file() as flight:
        peers = {
            name: json.loads(output("node", COLYSEUS / "codec.js", flight, layout))
            for name, layout in [("Colyseus", "object"), ("Colyseus, packed,", "packed")]
        }
    for what, key, unit, target in [
        ("Snapshot of a ship, 1,024 learners", "bytes_per_ship", "bytes", 4),
        ("Encoding it", "encode_ns", "ns", 5),
        ("Decoding it", "decode_ns", "ns", 5),
    ]:
        for label, (name, theirs) in zip((what, ""), peers.items(), strict=True):
            yield Row(label, ours[key], unit, (name, theirs[key]), at_least=target, inverse=True)


def spectators():
    install_colyseus()
    with flight_file("--ships", "256") as flight:
        run = load("fan-out", "node", COLYSEUS / "server.js", flight)
    bare = ("send()", run["bare_all_cpu_us"])
    ours = run["arena_all_cpu_us"]
    yield Row("Server CPU for a spectator's snapshot, 500 of them", ours, "us", bare, at_most=1.25)
    yield Row("", ours, "us", ("Colyseus", run["peer_all_cpu_us"]), inverse=True)
    yield Row("  less the idle server's", run["arena_cpu_us"], "us", ("send()", run["bare_cpu_us"]))
    yield Row("  over TLS", run["tls_all_cpu_us"], "us", bare)
    memory = run["arena_memory_bytes"] / 1000
    yield Row("Memory for a spectator", memory, "KB", at_most=24)
    yield Row("  over TLS", run["tls_memory_bytes"] / 1000, "KB", at_most=24)


def latency():
    for scenario, what, target in [
        ("lateness", "Lateness of snapshots, 2,000 spectators", 50),
        ("response", "From placing a target to seeing it, 500 spectators", 75),
    ]:
        run = load(scenario)
        yield Row(f"{what}, 99%", run["p99_ms"], "ms", at_most=target)
        yield Row("  median", run["median_ms"], "ms")


def zooms():
    run = load("zooms")
    yield Row(
        "Live server, 100,000 learners", round(run["ticks_per_second"]), "ticks/s", at_least=160
    )
    yield Row("  its CPU", run["cores"], "cores")
    yield Row("  its memory", run["memory_bytes"] / 1e6, "MB")
    widths = sorted(
        (key[len("ships_") :] for key in run if re.fullmatch(r"ships_\d+", key)), reverse=True
    )
    views = {
        width: f"{int(width):,} px across, {run[f'ships_{width}']:,.0f} ships" for width in widths
    }
    views["following"] = "following one ship, with its inspector"
    traffic = {view: run[f"bytes_per_second_{view}"] / 1000 for view in views}
    dearest = max(traffic, key=traffic.get)
    yield Row(
        f"Traffic to a spectator, worst of {len(views)} views", traffic[dearest], "KB/s", at_most=60
    )
    for view in views:
        if view in (*widths[::3], dearest, "following"):
            yield Row(f"  {views[view]}", traffic[view], "KB/s")


def viewer():
    screen = ["-screen", "0", "1600x900x24", "-nolisten", "tcp"]
    with (
        tempfile.TemporaryDirectory() as folder,
        first_line("Xvfb", "-displayfd", "1", *screen) as display,
        first_line(
            PROGRAMS / "arena-server", "--listen=127.0.0.1:0", f"--data={folder}", "--ships=1000"
        ) as listening,
    ):
        address = listening.split()[-1]
        time.sleep(5)  # a new server spends its first seconds rating the stock pilots
        report = output(
            *(PROGRAMS / "arena-viewer", address, "--size=1600x900", "--scale=1"),
            *(f"--screenshot={folder}/viewer.png", "--after=10"),
            env=os.environ
            | {
                "DISPLAY": f":{display}",
                "SDL_VIDEODRIVER": "x11",
                "XDG_CONFIG_HOME": folder,
            },
        )
    rate, work = map(float, re.match(r"([\d.]+) frames a second, ([\d.]+) ms", report).groups())
    yield Row("Viewer, 1,000 ships on screen, no GPU", round(rate), "frames/s", at_least=60)
    yield Row("  work in each frame", work, "ms")


SECTIONS = {each.__name__: each for each in (ticks, codec, spectators, latency, zooms, viewer)}


def print_table(rows):
    rows = [["Measure", "Figure", "Peer", "Ratio", "Target", ""], *rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def main():
    parser = argparse.ArgumentParser("scripts/bench")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default all")
    names = parser.parse_args().sections or SECTIONS
    if unknown := set(names) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}; choose from {', '.join(SECTIONS)}")
    rows, failed = [], False
    for name in names:
        print(f"measuring: {name}", file=sys.stderr)
        try:
            rows += [row.cells() for row in SECTIONS[name]()]
        except subprocess.CalledProcessError as error:
            print(error, file=sys.stderr)
            rows.append([name, "", "", "", "", "NOT MEASURED"])
            failed = True
    print_table(rows)
    sys.exit(failed)


if __name__ == "__main__":
    main()
