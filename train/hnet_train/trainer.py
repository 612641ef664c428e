"""The training loop: AdamW with warm-up, early stopping, a time budget and exact resumption."""

import math
import random
import signal
import time
from collections.abc import Sequence
from pathlib import Path
from threading import Event
from typing import Any

import torch
from tqdm import tqdm

from hnet_train.batches import Batch, Position, make_batches, stream
from hnet_train.corpus.store import Example
from hnet_train.objective import training_loss
from hnet_train.run import BEST, LATEST, Run
from hnet_train.samples import Sampler
from hnet_train.settings import TrainConfig

_CHECKPOINT_SECONDS = 120


def learning_rate(step: int, config: TrainConfig) -> float:
    rising = (step + 1) / max(config.warmup_steps, 1)
    falling = (config.steps - step) / max(config.steps * config.decay_share, 1)
    return config.learning_rate * min(rising, 1.0, falling)


def has_fast_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()


class Trainer:
    def __init__(self, run: Run, folder: Path, device: torch.device) -> None:
        self.run, self.folder, self.device = run, folder, device
        self.network = run.network.to(device)
        self.sampler = Sampler(run.vocabulary, run.network.config, run.training)
        self.parameters = dict(self.network.named_parameters())
        matrices = [each for each in self.parameters.values() if each.ndim > 1]
        vectors = [each for each in self.parameters.values() if each.ndim <= 1]
        undecayed: dict[str, Any] = {"params": vectors, "weight_decay": 0.0}
        self.optimizer = torch.optim.AdamW(
            [{"params": matrices}, undecayed],
            betas=(0.9, 0.98),
            weight_decay=run.training.weight_decay,
            fused=True,
        )
        self._restore_state()

    @property
    def is_finished(self) -> bool:
        progress, config = self.run.progress, self.run.training
        return progress.step >= config.steps or progress.validations_since_best >= config.patience

    def fit(
        self,
        sources: Sequence[Sequence[Example]],
        held_out: Sequence[Example],
        deadline: float = math.inf,
        workers: int = 0,
    ) -> None:
        """Trains until it is finished, interrupted, or `time.monotonic()` passes `deadline`."""
        progress, config = self.run.progress, self.run.training
        rng = random.Random(0)
        chosen = rng.sample(held_out, min(len(held_out), config.validation_examples))
        validation = [batch.to(self.device) for batch in make_batches(self.sampler, chosen, rng)]
        batches = stream(self.sampler, sources, Position(*progress.position), workers)
        stop = Event()
        stoppers = (signal.SIGINT, signal.SIGTERM)
        handlers = {number: signal.signal(number, lambda *_: stop.set()) for number in stoppers}
        saved = ticked = time.monotonic()
        try:
            with tqdm(initial=progress.step, total=config.steps, unit="step", disable=None) as bar:
                while not (self.is_finished or stop.is_set() or ticked >= deadline):
                    batch, progress.position = next(batches)
                    bar.set_postfix(loss=f"{self.take_step(batch):.2f}", refresh=False)
                    bar.update()
                    is_due = progress.step % config.validate_every == 0
                    if validation and (is_due or progress.step == config.steps):
                        self._validate(validation)
                    now = time.monotonic()
                    progress.seconds, ticked = progress.seconds + now - ticked, now
                    if now - saved > _CHECKPOINT_SECONDS:
                        self._save_latest()
                        saved = now
            self._save_latest()
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)

    def _autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, has_fast_bf16(self.device))

    def take_step(self, batch: Batch) -> float:
        progress = self.run.progress
        for group in self.optimizer.param_groups:
            group["lr"] = learning_rate(progress.step, self.run.training)
        self.network.train()
        with self._autocast():
            loss = training_loss(self.network, batch.to(self.device), self.run.training)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.parameters.values(), 1.0, error_if_nonfinite=True)
        self.optimizer.step()
        self.optimizer.zero_grad()
        progress.step += 1
        progress.examples += len(batch.lines.lines)
        return loss.item()

    @torch.no_grad()
    def _validate(self, batches: Sequence[Batch]) -> None:
        progress = self.run.progress
        self.network.eval()
        with self._autocast():
            loss = -torch.cat([self.network(*batch) for batch in batches]).mean().item()
        progress.validation_losses.append((progress.step, loss))
        tqdm.write(f"step {progress.step}, {progress.seconds / 60:.1f} min: valid loss {loss:.4f}")
        if progress.validations_since_best == 0:
            self.run.save(self.folder / BEST, with_state=False)

    def _save_latest(self) -> None:
        state = self.run.state = {"random/cpu": torch.get_rng_state()}
        if self.device.type == "cuda":
            state["random/cuda"] = torch.cuda.get_rng_state(self.device)
        for name, parameter in self.parameters.items():
            slots = self.optimizer.state.get(parameter, {})
            state.update((f"{name}/{slot}", value) for slot, value in slots.items())
        self.run.save(self.folder / LATEST, with_state=True)

    def _restore_state(self) -> None:
        for key, value in self.run.state.items():
            name, slot = key.split("/")
            if key == "random/cpu":
                torch.set_rng_state(value)
            elif name != "random":
                self.optimizer.state[self.parameters[name]][slot] = value.to(self.device)
            elif self.device.type == "cuda":
                torch.cuda.set_rng_state(value, self.device)
