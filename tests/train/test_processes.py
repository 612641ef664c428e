"""Training in several processes, and in one that is killed."""

import subprocess
import sys
import time

import pytest
import torch

from hnet_train.cli import main
from hnet_train.run import BEST, LATEST, Run
from tools.paths import installed

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA device")
# Nothing that draws by process, and full precision. Batches of 5 split unevenly, and one has 1.
EXACT = "--preset tiny --steps 24 --batch-size 5 --set model.dropout=0 --set training.bf16=false"
EXACT += " --set training.pool_batches=4 --set training.source_cap=41"


def fit(corpus, folder, *options):
    assert main(["fit", str(corpus), "--out", str(folder), *options]) == 0
    return Run.load(folder / LATEST)


def torchrun(processes, corpus, folder, *options):
    launcher = [sys.executable, "-m", "torch.distributed.run", f"--nproc-per-node={processes}"]
    loopback = ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    command = ["-m", "hnet_train", "fit", corpus, "--out", folder, *options]
    subprocess.run([*launcher, *loopback, *command], check=True, timeout=300)
    return Run.load(folder / LATEST)


def assert_alike(first, second, tolerance):
    assert first.progress.position == second.progress.position
    assert first.progress.examples == second.progress.examples
    losses = (run.progress.validation_losses[-1][1] for run in (first, second))
    assert next(losses) == pytest.approx(next(losses), abs=tolerance)
    weights = (run.network.output.weight for run in (first, second))
    torch.testing.assert_close(*weights, atol=tolerance, rtol=0)


def test_two_processes_match_one_on_the_same_global_batch(corpus, tmp_path):
    options = [*EXACT.split(), "--device", "cpu"]
    alone = fit(corpus, tmp_path / "one", *options)
    assert_alike(alone, torchrun(2, corpus, tmp_path / "two", *options), 1e-4)


def test_a_killed_and_resumed_run_matches_an_unbroken_one(corpus, tmp_path):
    """Only the killed one has forked workers, so they must make the same batches too."""
    options = "--preset tiny --steps 30 --device cpu --set training.pool_batches=2".split()
    options += ["--set", "training.validate_every=8"]
    killed, workers = tmp_path / "killed", ["--workers", "2"] * (sys.platform == "linux")
    command = [installed("hnet-train"), "fit", corpus, "--out", killed, *options, *workers]
    with subprocess.Popen([*command, "--set", "training.checkpoint_seconds=0"]) as process:
        while not (killed / BEST).exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    assert 7 <= Run.load(killed / LATEST).progress.step < 30
    resumed = fit(corpus, killed, *options, "--set", "training.checkpoint_seconds=60")
    assert_alike(fit(corpus, tmp_path / "whole", *options), resumed, 0)


@needs_cuda
def test_cuda_matches_the_cpu_alone_and_under_torchrun(corpus, tmp_path):
    on_cpu = fit(corpus, tmp_path / "cpu", *EXACT.split(), "--device", "cpu")
    options = [*EXACT.split(), "--device", "cuda", "--workers", "2"]
    assert_alike(on_cpu, fit(corpus, tmp_path / "cuda", *options), 1e-2)
    assert_alike(on_cpu, torchrun("gpu", corpus, tmp_path / "nccl", *options), 1e-2)


@needs_cuda
def test_bf16_training_on_cuda_resumes_and_learns(corpus, tmp_path):
    options = ["--preset", "tiny", "--device", "cuda", "--workers", "2"]
    early = fit(corpus, tmp_path, *options, "--steps", "5").progress.validation_losses[-1][1]
    late = fit(corpus, tmp_path, *options, "--steps", "60").progress.validation_losses[-1][1]
    assert late < 0.7 * early
