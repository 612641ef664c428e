"""Counts what is left out of a corpus, by cause."""

from collections import Counter


class Skips(Counter[tuple[str, str]]):
    """Keyed by unit and cause, such as `("methods", "copies")`."""

    def lines(self) -> list[str]:
        ordered = sorted(self.items(), key=lambda item: (item[0][0], -item[1], item[0][1]))
        return [f"{count:>8}  {unit} skipped: {cause}" for (unit, cause), count in ordered]
