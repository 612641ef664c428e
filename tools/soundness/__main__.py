"""Runs seeded random methods on a JVM, and fails if a call contradicts a finding.

Usage: python -m tools.soundness [METHODS [SEED]]
"""

import sys

from tools.soundness.trial import trial

report = trial(*map(int, sys.argv[1:] or [5000]))
for contradiction in report.contradictions[:10]:
    print(contradiction, end="\n\n")
print(report)
sys.exit(bool(report.contradictions))
