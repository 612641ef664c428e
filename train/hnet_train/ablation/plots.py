"""Draws a study's scores, and its gates as in the paper's Figure 6."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hnet_train.ablation.report import Report
from hnet_train.ablation.rows import FULL, ROWS
from hnet_train.scoring.bootstrap import CONFIDENCE, Estimate
from hnet_train.scoring.predictions import NAME_TEMPLATE
from hnet_train.scoring.scores import BLEU_CN

_OURS, _THEIRS, _GUIDE = "#1f6fb2", "#b5651d", "#777777"
_DPI = 120


def draw(report: Report, folder: Path) -> list[Path]:
    """Returns the files. There is no histogram if no row has a gate."""
    figures = {folder / "scores.png": _scores(report)}
    histogram = folder / "gate.png"
    histogram.unlink(missing_ok=True)  # it may be of other methods
    if gated := [name for name, outcome in report.outcomes.items() if outcome.gates]:
        figures[histogram] = _gates(report, FULL if FULL in gated else gated[-1])
    for path, figure in figures.items():
        for axes in figure.axes:
            axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(path, dpi=_DPI)
    return list(figures)


def _scores(report: Report) -> Figure:
    names, scores, yardstick = list(report.outcomes), report.scores, report.yardstick
    figure = Figure(figsize=(10, 1.6 + 0.32 * len(names)), layout="constrained")
    figure.suptitle(f"{report.methods}, one seed, {CONFIDENCE:.0%} intervals")
    own, gains, paper = figure.subplots(1, 3, sharey=True)
    paper.sharex(gains)
    own.set_yticks(range(len(names)), names)
    own.set_ylim(len(names) - 0.5, -0.5)

    _intervals(own, [scores.of(name) for name in names])
    template = scores.of(NAME_TEMPLATE).value
    own.axvline(template, color=_GUIDE, linestyle="--", linewidth=1)
    own.set_xlabel(f"{BLEU_CN} (dashed: the {NAME_TEMPLATE})")

    _intervals(gains, [scores.gain(name, yardstick) for name in names])
    gains.set_xlabel(f"{BLEU_CN} minus {yardstick}, paired")

    theirs = [ROWS[name].paper_bleu - ROWS[yardstick].paper_bleu for name in names]
    paper.plot(theirs, range(len(names)), "D", color=_THEIRS)
    paper.set_xlabel(f"The paper: BLEU minus {yardstick},\non TL-CodeSum")
    for axes in (gains, paper):
        axes.axvline(0, color=_GUIDE, linewidth=1, zorder=1)
    for axes in (own, gains, paper):
        axes.grid(axis="y", color="#eeeeee")
    return figure


def _intervals(axes: Axes, estimates: Sequence[Estimate]) -> None:
    places = range(len(estimates))
    lows, highs = [each.low for each in estimates], [each.high for each in estimates]
    axes.hlines(places, lows, highs, color=_OURS)
    axes.plot([each.value for each in estimates], places, "o", color=_OURS)


def _gates(report: Report, name: str) -> Figure:
    gates = report.outcomes[name].gates
    figure = Figure(figsize=(6.5, 3), layout="constrained")
    axes = figure.subplots()
    axes.hist(gates, bins=100, range=(0, 1), color=_OURS)
    spread = f"median {median(gates):.3f}, from {min(gates):.3f} to {max(gates):.3f}"
    axes.set(xlim=(0, 1), ylabel="methods", title=f"The gate of row {name}: {spread}")
    axes.set_xlabel("λ, the weight of structure (0 is text alone, 1 is structure alone)")
    return figure
