"""Trains and scores rows under one recipe. Each row has a run's folder inside the study's."""

import json
import random
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from hierarchynet.errors import HierarchyNetError
from hierarchynet.hcr.features import collate
from hierarchynet.inference.torch_backend import TorchBackend
from hierarchynet.syntax.members import Member, parse_member
from hierarchynet.writing.summarizer import Summarizer
from hnet_train.ablation.rows import ALL_ON, FULL, ROWS
from hnet_train.corpus.store import Corpus
from hnet_train.fitting import Start, fit
from hnet_train.recipe import Recipe
from hnet_train.run import Run
from hnet_train.scoring.predictions import predict
from hnet_train.staging import saving
from hnet_train.team import Team

_PLAN = "plan.json"
_SEARCH_VERSION = 2  # raise it when the search changes, so that no report compares two searches
_FREE = {"checkpoint_seconds"}  # may differ between rows
# No row stops early, and none gets the loss terms that are meant for a graph.
_EVEN_TERMS: dict[str, Any] = {
    "patience": 10**9,
    "structure_only_share": 0.0,
    "graph_words_weight": 0.0,
}


@dataclass(frozen=True)
class Outcome:
    """A finished row."""

    parameters: int
    methods_seen: int
    training_seconds: float
    validation_loss: float | None
    summaries: list[str]
    gates: list[float]  # lambda for each method, if the row has a gate


class Study:
    def __init__(self, corpus: Path, folder: Path, recipe: Recipe, split: str, limit: int) -> None:
        _check(recipe)
        self.folder, self.split = folder, split
        self._corpus = Corpus(corpus)
        self._model = ROWS[FULL].applied(recipe.model())
        self._training = recipe.training(replace(recipe.preset_training, **_EVEN_TERMS))
        examples = self._corpus.examples(split)
        if not examples:
            raise HierarchyNetError(f"{corpus} has no {split} examples")
        self.examples = random.Random(0).sample(examples, min(limit, len(examples)))
        self.settings = {"model": asdict(self._model), "training": asdict(self._training)}
        self._sources = [source.as_trained_on for source in self._corpus.sources]
        self._refuse_another_plan()

    def complete(self, name: str, team: Team) -> bool:
        """Does what is left of a row. False if training was interrupted."""
        if team.from_leader(self._outcome_file(name).exists()):
            return True
        team.say(f"row {name}")
        if team.leads and not any(self.folder.glob("*/*.safetensors")):
            _write(self.folder / _PLAN, {**self.settings, "sources": self._sources})
        recipe = Recipe(ROWS[name].applied(self._model), self._training)
        run = fit(self._corpus.folder, self.folder / name, Start(recipe), team)
        if run.is_finished and team.leads:
            _write(self._outcome_file(name), asdict(self._score(run, team)))
        return run.is_finished

    def outcomes(self) -> dict[str, Outcome]:
        """Every finished row in the folder, whichever command trained it."""
        files = {name: self._outcome_file(name) for name in ROWS}
        return {name: Outcome(**_read(file)) for name, file in files.items() if file.exists()}

    def _outcome_file(self, name: str) -> Path:
        return self.folder / name / f"{self.split}-{len(self.examples)}-v{_SEARCH_VERSION}.json"

    def _refuse_another_plan(self) -> None:
        if not any(self.folder.glob("*/*.safetensors")):
            return
        plan = _read(self.folder / _PLAN)
        if plan["sources"] != self._sources:
            raise HierarchyNetError(f"{self.folder} holds a study of another corpus")
        for table, settings in self.settings.items():
            for key, value in plan[table].items():
                if key not in _FREE and settings[key] != value:
                    raise HierarchyNetError(
                        f"{table}.{key} is {value} in {self.folder}, and must be so for every row"
                    )

    def _score(self, run: Run, team: Team) -> Outcome:
        network, progress = run.network, run.progress
        summarizer = Summarizer(run.profile, TorchBackend(network, team.device), least_confidence=0)
        gates = [
            _gate(summarizer, member, example.owner)
            for example in self.examples
            if network.config.has_gate and (member := parse_member(example.code))
        ]
        return Outcome(
            sum(parameter.numel() for parameter in network.parameters()),
            progress.examples,
            progress.seconds,
            dict(progress.validation_losses).get(progress.step),
            predict(self.examples, {"row": summarizer}).systems["row"],
            gates,
        )


def _check(recipe: Recipe) -> None:
    if recipe.training().minutes:
        raise HierarchyNetError("training.minutes would give the rows unequal budgets: set steps")
    for switch, on in ALL_ON.items():
        if getattr(recipe.model(), switch) != on:
            raise HierarchyNetError(f"model.{switch} is set by each row: choose with --rows")


def _gate(summarizer: Summarizer, member: Member, owner: str) -> float:
    profile, subject = summarizer.profile, summarizer.read(member, (), owner)
    inputs = collate([subject.features(profile.vocabulary)], [[(0, 0)]], profile.config)
    return summarizer.backend.encode(inputs).structure_share


def _read(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise HierarchyNetError(f"cannot read {path}: {error}") from error


def _write(path: Path, content: object) -> None:
    """In one step, as other processes may be at work on other rows."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with saving(path) as file:
        file.write(json.dumps(content).encode())
