"""The training loop: AdamW with warm-up, early stopping, a time budget and exact resumption."""

import math
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from threading import Event
from typing import Any

import torch

from hierarchynet.errors import HierarchyNetError
from hnet_train.batches import Batch
from hnet_train.corpus.store import Example
from hnet_train.loader import Position, stream
from hnet_train.monitor import Monitor
from hnet_train.objective import Objective
from hnet_train.run import BEST, LATEST, Run
from hnet_train.samples import Sampler
from hnet_train.team import Team
from hnet_train.validation import Validation

Sources = Sequence[Sequence[Example]]


def learning_rate(run: Run) -> float:
    config = run.training
    rising = (run.progress.step + 1) / max(config.warmup_steps, 1)
    falling = max(1 - run.share_done, 0) / max(config.decay_share, 1 / config.steps)
    return config.learning_rate * min(rising, 1.0, falling)


def has_fast_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()


class Trainer:
    def __init__(self, run: Run, folder: Path, team: Team) -> None:
        self.run, self.folder, self.team, self.device = run, folder, team, team.device
        self.network = run.network.to(self.device)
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
        for key, value in run.state.items():
            name, slot = key.split("/")
            if name in self.parameters:
                self.optimizer.state[self.parameters[name]][slot] = value.to(self.device)
        self._objective = team.in_parallel(Objective(self.network, run.training.graph_words_weight))
        self._uses_bf16 = run.training.bf16 and has_fast_bf16(self.device)

    def fit(
        self, sources: Sources, held_out: Sources, deadline: float = math.inf, workers: int = 0
    ) -> None:
        """Trains until it is finished, interrupted, or `time.monotonic()` passes `deadline`."""
        run, team, progress = self.run, self.team, self.run.progress
        validation = (
            Validation(self.sampler, self.run.profile, held_out, self.device) if held_out else None
        )
        batches = stream(self.sampler, sources, Position(*progress.position), team, workers)
        watching = closing(Monitor(run, self.folder)) if team.leads else nullcontext()
        with _interruption() as interrupted, watching as monitor:
            origin, saved = time.monotonic() - progress.seconds, progress.seconds
            (stops,) = team.largest(time.monotonic() >= deadline)
            while not (run.is_finished or stops):
                batch, progress.position = next(batches)
                rate, loss = learning_rate(run), self.take_step(batch)
                now = time.monotonic()
                ends = interrupted.is_set() or now >= deadline
                progress.seconds, stops = team.largest(now - origin, ends)
                if monitor:
                    monitor.stepped(loss, rate)
                is_due = progress.step % run.training.validate_every == 0 or run.is_finished
                if validation and validation.batches and is_due:
                    self._validate(validation, monitor)
                if progress.seconds - saved > run.training.checkpoint_seconds:
                    self._save_latest()
                    saved = progress.seconds
            self._save_latest()

    def take_step(self, batch: Batch) -> float:
        progress = self.run.progress
        # Dropout depends on the step alone, so a resumed run needs no generator's state.
        torch.manual_seed(hash((self.run.training.seed, progress.step, self.team.rank)))
        for group in self.optimizer.param_groups:
            group["lr"] = learning_rate(self.run)
        if not self.network.training:
            self.network.train()
        with self._autocast():
            loss = self._objective(batch.to(self.device))
        loss.backward()
        if not torch.nn.utils.clip_grad_norm_(self.parameters.values(), 1.0).isfinite():
            raise HierarchyNetError(
                f"training diverged at step {progress.step}: resume with a lower --learning-rate"
            )
        self.optimizer.step()
        self.optimizer.zero_grad()
        progress.step += 1
        progress.examples += batch.totals.examples
        return loss.item()

    def _autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, self._uses_bf16)

    def _validate(self, validation: Validation, monitor: Monitor | None) -> None:
        progress = self.run.progress
        with self._autocast():
            loss = self.team.from_leader(validation.loss(self.network) if monitor else 0.0)
        progress.validation_losses.append((progress.step, loss))
        if monitor:
            monitor.validated(loss, validation.bleu(self.network))
            if progress.validations_since_best == 0:
                self.run.save(self.folder / BEST, with_state=False)

    def _save_latest(self) -> None:
        if self.team.leads:
            self.run.state = {
                f"{name}/{slot}": value
                for name, parameter in self.parameters.items()
                for slot, value in self.optimizer.state.get(parameter, {}).items()
            }
            self.run.save(self.folder / LATEST, with_state=True)


@contextmanager
def _interruption() -> Iterator[Event]:
    """Turns Ctrl-C and SIGTERM into an event, so that the step ends and is saved."""
    event = Event()
    stoppers = (signal.SIGINT, signal.SIGTERM)
    handlers = {number: signal.signal(number, lambda *_: event.set()) for number in stoppers}
    try:
        yield event
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
