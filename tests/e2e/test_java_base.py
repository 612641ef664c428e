import zipfile
from pathlib import Path

import pytest

from hierarchynet.hcr.representation import build_hcr
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse

SOURCES = Path("/usr/lib/jvm/openjdk-17/lib/src.zip")


@pytest.mark.skipif(not SOURCES.exists(), reason="Debian's openjdk-17-source is not installed")
def test_every_method_of_java_base_has_an_hcr():
    count = 0
    with zipfile.ZipFile(SOURCES) as archive:
        for name in archive.namelist():
            if name.startswith("java.base/") and name.endswith(".java"):
                for member in members(parse(archive.read(name))):
                    hcr = build_hcr(member)
                    assert hcr.vertices[1].role == "header", (name, member.name)
                    count += 1
    print(count, "methods")
    assert count > 45_000
