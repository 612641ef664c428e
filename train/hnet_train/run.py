"""A training run's state, and the checkpoints that hold all of it without pickle."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import torch
from safetensors import safe_open
from safetensors.torch import save

from hierarchynet.bundle.calibration import Calibration
from hierarchynet.bundle.folder import Profile, shipped_calibration
from hierarchynet.bundle.manifest import check_prompts, stored_config, stored_tasks
from hierarchynet.bundle.upgrades import upgraded_checkpoint
from hierarchynet.errors import HierarchyNetError
from hierarchynet.model.network import HierarchyNet
from hierarchynet.text.vocabulary import Vocabulary
from hnet_train.settings import TrainConfig
from hnet_train.staging import saving

FORMAT_VERSION = 3
LATEST, BEST = "latest.safetensors", "best.safetensors"


@dataclass
class Progress:
    step: int = 0
    examples: int = 0
    seconds: float = 0.0
    position: tuple[int, ...] = (0, 0, 0)
    validation_losses: list[tuple[int, float]] = field(default_factory=list)

    @property
    def validations_since_best(self) -> int:
        losses = [loss for _, loss in self.validation_losses]
        return len(losses) - 1 - losses.index(min(losses)) if losses else 0


@dataclass
class Run:
    network: HierarchyNet
    vocabulary: Vocabulary
    training: TrainConfig
    provenance: dict[str, Any]
    tasks: Sequence[str]
    calibration: Calibration
    progress: Progress = field(default_factory=Progress)
    state: dict[str, torch.Tensor] = field(default_factory=dict)  # the optimizer's, by `name/slot`

    @classmethod
    def new(
        cls,
        network: HierarchyNet,
        vocabulary: Vocabulary,
        training: TrainConfig,
        provenance: dict[str, Any],
    ) -> Self:
        """A run that starts from no bundle."""
        tasks = network.config.tasks
        # The weights of the choice are fitted to one network's scores, so a new one has none.
        calibration = replace(shipped_calibration(), choice={})
        return cls(network, vocabulary, training, provenance, tasks, calibration)

    @property
    def profile(self) -> Profile:
        return Profile(self.network.config, self.vocabulary, self.tasks, self.calibration)

    @property
    def share_done(self) -> float:
        config, progress = self.training, self.progress
        by_time = progress.seconds / (60 * config.minutes) if config.minutes else 0.0
        return max(progress.step / config.steps, by_time)

    @property
    def is_finished(self) -> bool:
        has_stalled = self.progress.validations_since_best >= self.training.patience
        return self.share_done >= 1 or has_stalled

    @property
    def history(self) -> dict[str, Any]:
        """The provenance of a bundle made from this run."""
        own = {"training": asdict(self.training), "progress": asdict(self.progress)}
        return own | self.provenance

    def save(self, path: Path, with_state: bool) -> None:
        """Replaces `path` in one step, so that a kill leaves the earlier checkpoint whole."""
        tensors = dict(self.network.named_parameters()) | (self.state if with_state else {})
        about = {
            "format_version": FORMAT_VERSION,
            "model": asdict(self.network.config),
            "tasks": self.tasks,
            "calibration": asdict(self.calibration),
            "training": asdict(self.training),
            "provenance": self.provenance,
            "progress": asdict(self.progress),
        }
        content = save(
            {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()},
            {"run": json.dumps(about), "vocabulary": self.vocabulary.to_json()},
        )
        with saving(path) as file:
            file.write(content)

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with safe_open(path, "pt") as file:
                metadata = file.metadata() or {}
                if "run" not in metadata:
                    raise HierarchyNetError(f"{path} holds weights, but is no checkpoint of a run")
                about = json.loads(metadata["run"])
                if about["format_version"] > FORMAT_VERSION:
                    raise HierarchyNetError(f"{path} is from a newer release: upgrade to read it")
                tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
            about = upgraded_checkpoint(about)
            config = stored_config(about["model"], path)
            vocabulary = Vocabulary.from_json(metadata["vocabulary"])
            check_prompts(tasks := stored_tasks(about["tasks"]), vocabulary)
            calibration = Calibration.from_table(about["calibration"])
            network = HierarchyNet(config, vocabulary)
            for name, parameter in network.named_parameters():
                parameter.data.copy_(tensors.pop(name).view_as(parameter))
            training, progress = TrainConfig(**about["training"]), Progress(**about["progress"])
            return cls(
                network,
                vocabulary,
                training,
                about["provenance"],
                tasks,
                calibration,
                progress,
                tensors,
            )
        except HierarchyNetError:
            raise
        except OSError as error:
            raise HierarchyNetError(f"cannot read the checkpoint {path}: {error}") from error
        except Exception as error:  # safetensors, tokenizers and torch share no narrower base
            raise HierarchyNetError(
                f"{path} is cut short, damaged or no checkpoint of hnet-train ({error})"
            ) from error
