"""Where the clone's files and the installed commands are."""

import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "Inventory.java"


def installed(command):
    return str(Path(sys.executable).with_name(command))
