"""Carries out what `hnet doc` has made of each file."""

import sys
from collections import Counter
from pathlib import Path

from hierarchynet.errors import HierarchyNetError, cause_of
from hnet_server.cli.doc_file import Options, Outcome
from hnet_server.cli.files import replace_content
from hnet_server.cli.formats import FORMATS
from hnet_server.cli.results import Coverage, Results
from hnet_server.cli.terminal import complain, say
from hnet_server.ide.exemptions import FileExemption

_SPARED = {
    "excluded": "excluded file(s) skipped",
    "generated": "generated file(s) skipped",
    "test": "test file(s) not asked for comments",
}


class Tally:
    """Prints and writes in the files' order, and counts."""

    def __init__(self, options: Options, format_name: str) -> None:
        self._options, self._format = options, FORMATS[format_name]
        self._spared = Counter[FileExemption]()
        self.results = Results(coverage={} if options.statistics else None)
        self.named = set[Path]()  # by a person, who is told if one is skipped
        self.findings = self.files = 0

    def carry_out(self, outcome: Outcome) -> None:
        self.results.files += outcome.exemption != "generated"
        if outcome.exemption:
            self.spare(outcome.path, outcome.exemption)
        for failure in outcome.failures:
            self.fail(outcome.path, failure)
        if outcome.rewrite:
            try:
                self._options.disk.keep_original(outcome.path, outcome.rewrite[0] or b"")
                replace_content(outcome.path, *outcome.rewrite)
            except (HierarchyNetError, OSError) as error:
                self.fail(outcome.path, cause_of(error))
                return
        for notice in outcome.notices:
            complain(f"{outcome.path}: {notice}")
        if line_of := self._format.line:
            outcome.lines += map(line_of, outcome.reports)
        else:
            self.results.reports += outcome.reports
        if outcome.lines:
            say(*outcome.lines)
        if (coverage := self.results.coverage) is not None:
            for package, counts in outcome.coverage.items():
                coverage[package] = counts.plus(coverage.get(package, Coverage()))
        sys.stdout.buffer.write(outcome.patch)
        sys.stdout.flush()
        self.findings += outcome.findings
        self.files += bool(outcome.findings)

    def fail(self, path: Path, cause: str) -> None:
        complain(f"{path}: {cause}")
        self.results.failures.append((path, cause))

    def spare(self, path: Path, exemption: FileExemption) -> None:
        self._spared[exemption] += 1
        if path in self.named and exemption != "test":
            complain(f"{path}: skipped, as it is {exemption}")

    def finish(self) -> None:
        if lines := list(self._format.ending(self.results)):
            say(*lines)
            sys.stdout.flush()
        spared = (f"{count} {_SPARED[kind]}" for kind, count in sorted(self._spared.items()))
        print("; ".join([self._total(), *spared]), file=sys.stderr)

    def _total(self) -> str:
        options, searched = self._options, self.results.files
        if options.check:
            return f"{self.findings} problem(s) in {self.files} of {searched} file(s)"
        outcome = "written" if options.write else "proposed"
        hint = "; --write applies them" if self.findings and not options.write else ""
        return f"{self.findings} comment(s) {outcome} in {self.files} file(s){hint}"
