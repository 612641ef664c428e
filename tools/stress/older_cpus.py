"""Runs the shipped graphs on emulated CPUs without AVX-512 or VNNI, and compares them with torch.

Usage: python -m tools.stress.older_cpus FOLDER [--cpus Haswell Nehalem] [--members N]
It needs qemu-x86_64, from Debian's qemu-user. The exit status is 1 if a result is too far off.
"""

import argparse
import pickle
import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper

from hierarchynet.model.weights import BLOCK, quantize
from hierarchynet.writing.summarizer import Summarizer
from hnet_train.int8_modules import COLUMN_PRODUCT
from tools.benchmarks.workload import draw_members, texts_in
from tools.paths import ROOT
from tools.stress.replay import Recorder

NATIVE = "native"
_TOLERANCE = 0.03  # in the best piece's probability, on average
_LARGEST = 127
_EMULATOR = ("qemu-x86_64", "-U", "OPENBLAS_CORETYPE", "-cpu")  # NumPy must see the emulated CPU


def largest_products():
    """Returns a graph of the largest products that 8-bit weights can give, and their exact values.

    Its first two results are from a bundle's two layouts. The third is a control, with signed
    codes that leave no room, which saturates under AVX2.
    """
    patterns = [each for each in product((1.0, 0.0), repeat=4) if any(each)]
    matrix = torch.tensor(patterns).repeat(1, BLOCK // 4)
    constants = {"ones": torch.ones(4, BLOCK)}
    constants["blocks"], constants["block_scales"] = quantize("decoder", matrix)
    constants["columns"], constants["column_scales"] = quantize("tree_encoder.", matrix)
    constants["full"] = (_LARGEST * matrix.T).to(torch.int8)
    constants["full_scales"] = torch.full([len(matrix)], 1 / _LARGEST)
    constants = {name: tensor.numpy() for name, tensor in constants.items()}
    settings = {"K": BLOCK, "N": len(matrix), "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
    nodes = [
        helper.make_node("MatMulNBits", ["ones", "blocks", "block_scales"], ["a"], **settings),
        helper.make_node(COLUMN_PRODUCT, ["ones", "columns", "column_scales"], ["b"]),
        helper.make_node(COLUMN_PRODUCT, ["ones", "full", "full_scales"], ["control"]),
    ]
    for node in nodes:
        node.domain = "com.microsoft"
    results = [helper.make_tensor_value_info(n.output[0], TensorProto.FLOAT, None) for n in nodes]
    tensors = [numpy_helper.from_array(array, name) for name, array in constants.items()]
    graph = helper.make_graph(nodes, "largest", [], results, tensors)
    opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
    return model.SerializeToString(), matrix.sum(1).numpy()


def record_torch(samples):
    loaded = Summarizer.load(backend="torch", device="cpu")
    recorder = Recorder(loaded.backend)
    summarizer = Summarizer(loaded.bundle, recorder)
    for sample in samples:
        summarizer.describe(sample.member, sample.notes)
    return recorder


def _chances(steps):
    """Yields, for each row, the probabilities of its best pieces."""
    for step in steps:
        for pieces, scores in zip(step.pieces, step.log_probabilities, strict=True):
            yield dict(zip(pieces, np.exp(scores), strict=True))


def check(cpu, recorder):
    """Prints how far that CPU's results are from torch's, and returns whether they pass."""
    emulator = [] if cpu == NATIVE else [*_EMULATOR, f"{cpu},check=off"]
    command = [*emulator, sys.executable, "-m", "tools.stress.replay"]
    graph, exact = largest_products()
    job = pickle.dumps((graph, recorder.searches))
    answer = subprocess.run(command, input=job, stdout=subprocess.PIPE, cwd=ROOT, check=True).stdout
    products, steps = pickle.loads(answer)
    ours, control = np.split(products / exact, [2])
    differences, same = [], []
    for found, wanted in zip(_chances(steps), _chances(recorder.steps), strict=True):
        best = max(wanted, key=wanted.get)
        differences.append(abs(found.get(best, 0) - wanted[best]))
        same.append(max(found, key=found.get) == best)
    print(
        f"{cpu}: the best piece is torch's in {sum(same)} of {len(same)} rows, and its probability "
        f"differs by {np.mean(differences):.4f} on average and {max(differences):.3f} at most. "
        f"The largest product is {ours.min():.3f}, and the control's {control.min():.3f}."
    )
    return np.mean(differences) < _TOLERANCE and np.allclose(ours, 1, atol=0.01)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cpus", nargs="+", default=[NATIVE, "Haswell", "Nehalem"])
    parser.add_argument("--members", type=int, default=6)
    arguments = parser.parse_args()
    recorder = record_torch(draw_members(texts_in(arguments.folder), arguments.members))
    passed = [check(cpu, recorder) for cpu in arguments.cpus]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
