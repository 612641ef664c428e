"""A study's finished rows, as a table and as data for JSON."""

from dataclasses import asdict

from hnet_train.ablation.rows import FULL, ROWS
from hnet_train.ablation.study import Study
from hnet_train.scoring.bootstrap import CONFIDENCE, RESAMPLES
from hnet_train.scoring.predictions import NAME_TEMPLATE, predict
from hnet_train.scoring.report import aligned, as_data, cell
from hnet_train.scoring.scores import BLEU_CN, Scores


class Report:
    def __init__(self, study: Study) -> None:
        self._study, self.outcomes = study, study.outcomes()
        baselines = predict(study.examples, {})
        systems = {name: outcome.summaries for name, outcome in self.outcomes.items()}
        template = {NAME_TEMPLATE: baselines.systems[NAME_TEMPLATE]}
        self.scores = Scores(baselines.references, template | systems)
        self.yardstick = FULL if FULL in systems else list(systems)[-1]  # for the differences
        self.methods = f"{self.scores.rows:,} {study.split} methods"

    def as_table(self) -> str:
        scores, yardstick = self.scores, self.yardstick
        lines = [
            ["row", BLEU_CN, f"minus {yardstick}", "valid loss", "parameters", "paper's BLEU"],
            [NAME_TEMPLATE, cell(scores.of(NAME_TEMPLATE)), "", "", "", ""],
        ]
        for name, outcome in self.outcomes.items():
            gain = "" if name == yardstick else cell(scores.gain(name, yardstick), "+")
            loss = "" if outcome.validation_loss is None else f"{outcome.validation_loss:.3f}"
            size, paper = f"{outcome.parameters:,}", f"{ROWS[name].paper_bleu:.2f}"
            lines.append([name, cell(scores.of(name)), gain, loss, size, paper])
        note = (
            f"In brackets: {CONFIDENCE:.0%} intervals over {self.methods}, for one seed. "
            "The paper's BLEU is on TL-CodeSum."
        )
        return "\n".join((*aligned(lines), note))

    def as_data(self) -> dict[str, object]:
        runs = {
            name: {"switches": ROWS[name].switches, "paper_bleu": ROWS[name].paper_bleu}
            | {key: value for key, value in asdict(outcome).items() if key != "summaries"}
            for name, outcome in self.outcomes.items()
        }
        method = {"split": self._study.split, "confidence": CONFIDENCE, "resamples": RESAMPLES}
        return {**self._study.settings, **method, **as_data(self.scores), "runs": runs}
