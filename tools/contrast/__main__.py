"""Prints the share of the contrast cases that a model gets right, beside the name template's.

Usage: python -m tools.contrast HALF [--model DIR] [--show | --show-all]
Work on the model with the development half, and keep the held-out half for the final figure.
"""

import argparse
from pathlib import Path
from statistics import mean

from hierarchynet import Model
from hnet_train.baselines import name_template
from tools.contrast.cases import HALVES, read_cases


def print_shares(cases, summaries):
    """`summaries` holds the model's sentence for each case, by the case's name."""
    print(f"{'kind':<12} {'cases':>5} {'model':>7} {'template':>9}")
    for kind in [*sorted({case.kind for case in cases}), "all"]:
        group = [case for case in cases if kind in (case.kind, "all")]
        model = mean(case.rules.accept(summaries[case.name]) for case in group)
        template = mean(case.rules.accept(name_template(case.member)) for case in group)
        print(f"{kind:<12} {len(group):>5} {model:>7.1%} {template:>9.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0], allow_abbrev=False)
    parser.add_argument("half", choices=HALVES)
    parser.add_argument("--model", type=Path, metavar="DIR", help="default: the shipped model")
    parser.add_argument("--show", action="store_true", help="print each failing case's sentence")
    parser.add_argument("--show-all", action="store_true", help="print every case's sentence")
    arguments = parser.parse_args()
    model, cases = Model(arguments.model), read_cases(arguments.half)
    summaries = {case.name: model.summarize(case.java, case.line).text for case in cases}
    for case in cases:
        summary = summaries[case.name]
        right = case.rules.accept(summary)
        if arguments.show_all or (arguments.show and not right):
            print(f"{'right' if right else 'WRONG'} {case.kind}/{case.name}: {summary}")
    print_shares(cases, summaries)


if __name__ == "__main__":
    main()
