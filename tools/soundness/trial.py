"""Compiles random methods with probes for their findings, runs them, and judges each call."""

import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from hierarchynet.analysis.prover import findings_of
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse
from tools.soundness.claims import Claims, Run
from tools.soundness.methods import HELPERS, MethodWriter

_WORLD = Path(__file__).with_name("World.java")
_PER_CLASS = 100
_FIELDS = "int f, g; String t; int[] row; Box box; List<Integer> list; Map<Integer, String> map;"
_IMPORTS = "import java.util.*;\n"


@dataclass
class Report:
    methods: int = 0
    calls: int = 0
    findings: int = 0
    exercised: Counter[str] = field(default_factory=Counter)  # findings that some call tested
    verdicts: int = 0
    contradictions: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        kinds = ", ".join(f"{kind} {count:,}" for kind, count in self.exercised.most_common())
        return (
            f"{self.methods:,} methods, {self.calls:,} calls, {self.findings:,} findings\n"
            f"{self.exercised.total():,} findings exercised ({kinds}), {self.verdicts:,} times\n"
            f"{len(self.contradictions):,} methods contradict a finding"
        )


def trial(count: int, seed: int = 0) -> Report:
    seeds = range(seed * 1_000_000, seed * 1_000_000 + count)
    batches = [seeds[start : start + _PER_CLASS] for start in range(0, count, _PER_CLASS)]
    proved: list[tuple[str, Claims]] = []
    with TemporaryDirectory() as folder:
        for number, batch in enumerate(batches):
            code = _class_of(batch, proved).replace("Subject", f"Subject{number}")
            Path(folder, f"Subject{number}.java").write_text(code)
        runs = "".join(f"Subject{number}.runAll(); " for number in range(len(batches)))
        main = f"{runs} System.out.print(World.OUT);"
        Path(folder, "Main.java").write_text(
            f"class Main {{ public static void main(String[] a) {{ {main} }} }}"
        )
        sources = [_WORLD, *Path(folder).glob("*.java")]
        quick = "-XX:TieredStopAtLevel=1"
        subprocess.run(["javac", f"-J{quick}", "-nowarn", "-d", folder, *sources], check=True)
        printed = subprocess.check_output(["java", quick, "-cp", folder, "Main"], text=True)
    lines = printed.split("\n")[1:]
    report, inputs = Report(count, len(lines)), len(lines) // count
    for index, (method, claims) in enumerate(proved):
        _judge(method, claims, lines[index * inputs : (index + 1) * inputs], report)
    return report


def _class_of(seeds: range, proved: list[tuple[str, Claims]]) -> str:
    """The analysis sees the fields in the class itself, and not the subclass that is run."""
    methods = [MethodWriter(seed).method(f"m{seed}") for seed in seeds]
    seen = f"{_IMPORTS}class Subject {{ {_FIELDS} {HELPERS} {' '.join(methods)} }}"
    found = members(parse(seen.encode()))[-len(methods) :]
    drivers = []
    for method, member in zip(methods, found, strict=True):
        claims = Claims(findings_of(member), has_try="try" in method)
        proved.append((method, claims))
        call = f"{member.name}(a, b, p, z, s, xs, o, q)"
        body = f"{{ {call}; return null; }}" if member.returns_nothing else call
        probes = "".join(f" probe(() -> {code});" for code in claims.probes.code)
        drivers.append(
            f"void run{member.name}(int i) {{ fill(i); run(() -> {body}); fill(i);{probes} }}"
        )
    runs = (f"for (int i = 0; i < INPUTS; i++) new Child().run{m.name}(i);" for m in found)
    return "\n".join(
        [
            f"{_IMPORTS}class Subject extends World {{ {HELPERS}",
            "static class Child extends Subject {",
            "    public int getLevel() { overrideRan = true; f--; return ++g; } }",
            "World fresh() { var made = new Child(); made.fill(seed); return made; }",
            *methods,
            *drivers,
            f"static void runAll() {{ {' '.join(runs)} }} }}",
        ]
    )


def _judge(method: str, claims: Claims, lines: list[str], report: Report) -> None:
    exercised, contradiction = {}, ""
    for line, times in Counter(lines).items():
        for kind, finding, is_upheld in claims.judge(Run.read(line)):
            exercised[id(finding)] = kind
            report.verdicts += times
            if not is_upheld:
                seen = dict(zip(claims.probes.code, Run.read(line).row, strict=True))
                contradiction = f"{method}\n{finding}\ngave {line.split()[0]} where {seen}"
    report.findings += claims.count
    report.exercised.update(exercised.values())
    if contradiction:
        report.contradictions.append(contradiction)
