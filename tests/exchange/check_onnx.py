"""Compare onnxruntime with the arena on the same inputs. Run by scripts/check-onnx."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

TOLERANCE = 1e-4
TICKS = 2000
# The channels of chase, in order. Those of `coarse` take only this many values.
LEVELS = {"right_of_target": 2, "vx_step": 5, "below_target": 2, "vy_step": 5}
CHANNELS = [*LEVELS, "target_dx", "target_dy", "vx", "vy", "x", "y"]
ACTIVATIONS = ["Identity", "Sigmoid", "Tanh", "Relu", "LeakyRelu", "Elu", "Silu"]
LEARNERS = ["classic", "quick", "modular"]

random = np.random.default_rng(1)


def run(*command, text=""):
    done = subprocess.run(command, check=False, input=text, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stderr.strip())
    return done.stdout


def random_channels():
    values = {name: random.uniform(-2, 2, TICKS) for name in CHANNELS}
    for name, levels in LEVELS.items():
        values[name] = random.integers(levels, size=TICKS) / (levels - 1)
    return values


def write_model(path, activation):
    """Write a 6-16-4 net with the activation after both layers."""
    nodes, weights, value = [], [], "x"
    for layer, shape in enumerate([(6, 16), (16, 4)]):
        w, b, total, out = (f"{part}{layer}" for part in ("w", "b", "sum", "out"))
        for name, size in ((w, shape), (b, shape[1])):
            numbers = random.normal(0, 0.4, size).astype(np.float32)
            weights.append(numpy_helper.from_array(numbers, name))
        nodes.append(helper.make_node("Gemm", [value, w, b], [total]))
        if activation == "Silu":
            nodes.append(helper.make_node("Sigmoid", [total], [f"share{layer}"]))
            nodes.append(helper.make_node("Mul", [total, f"share{layer}"], [out]))
        else:
            nodes.append(helper.make_node(activation, [total], [out]))
        value = out
    ends = [
        [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, size])]
        for name, size in (("x", 6), (value, 4))
    ]
    graph = helper.make_graph(nodes, activation, *ends, weights)
    opsets = [helper.make_opsetid("", 17)]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), path)
    return path


def runtime_actions(model, inputs, *, exported):
    """Fly a model as docs/exchange.md says to. An exported one must clip by itself."""
    session = onnxruntime.InferenceSession(model)
    metadata = session.get_modelmeta().custom_metadata_map
    interval = int(metadata.get("arena.decision_ticks", 1))
    port = session.get_inputs()[0]
    number = {"tensor(double)": np.float64, "tensor(float16)": np.float16}.get(
        port.type, np.float32
    )
    shape = [size if isinstance(size, int) else 1 for size in port.shape]
    held, flight = np.zeros(4), []
    for tick, row in enumerate(inputs):
        if tick % interval == 0:
            outputs = session.run(None, {port.name: row.astype(number).reshape(shape)})
            if "arena.gate" not in metadata or outputs[1].item() > 0.5:
                held = outputs[0].ravel()
        flight.append(held)
    return np.array(flight) if exported else np.clip(flight, 0, 1)


def check(build, pilot, source=None):
    """Report the largest difference from the arena, for the pilot's export and its source."""
    export = pilot.with_suffix(".export.onnx")
    report = json.loads(run(build / "bin/arena", "export", pilot, "--out", export, "--json"))
    onnx.checker.check_model(export, full_check=True)
    channels = random_channels()
    text = "\n".join(" ".join(map(str, row)) for row in zip(*channels.values(), strict=True))
    arena = np.loadtxt(run(build / "tests/bin/pilot_probe", pilot, text=text).splitlines())
    inputs = np.column_stack([channels[name] for name in report["inputs"]])
    errors = {
        label: np.abs(runtime_actions(model, inputs, exported=model is export) - arena).max()
        for label, model in (("export", export), ("import", source))
        if model
    }
    print(f"{pilot.stem:24}", *(f"{label} {error:.1e}" for label, error in errors.items()))
    return all(error <= TOLERANCE for error in errors.values())


def main(build, *models):
    arena = build / "bin/arena"
    passed = True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        made = [write_model(folder / f"{each}.onnx", each) for each in ACTIVATIONS]
        for index, model in enumerate([*made, *models]):
            pilot = folder / f"{index}-{model.stem}.pilot"
            run(arena, "import", model, "--game", "chase", "--out", pilot)
            passed &= check(build, pilot, model)
        for learner in LEARNERS:
            pilot = folder / f"{learner}.pilot"
            flags = ["--method", learner, "--generations", "5", "--out", pilot]
            run(arena, "train", "--game", "chase", *flags)
            passed &= check(build, pilot)
    if not passed:
        sys.exit(f"onnxruntime and the arena differ by more than {TOLERANCE}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
