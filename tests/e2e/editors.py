"""What the tests of the terminal editors share."""

import os
import re
import time
from pathlib import Path

from tools.paths import EXAMPLE, installed

# Astral characters take two UTF-16 units, and here they come before code on its own line.
_CLASS = "public class Inventory"
SOURCE = EXAMPLE.read_text().replace(_CLASS, f"/** Counts items. */ {_CLASS}")
SOURCE = SOURCE.replace("        stock.put(item", "        /* 🚲🚲 */ stock.put(item")
WRITTEN = """\
    /**
     * Takes away some 🚲.
     *
     * @param item what to take
     * @param nTaken the quantity to take
     * @throws IllegalArgumentException if there are too few
     */
"""
STALE = SOURCE.replace("    public void remove", WRITTEN + "    public void remove")
UPDATED = STALE.replace("@param nTaken", "@param quantity")
COMMENT = re.compile(r"    /\*\*\n     \* \S.*\n(?:     \*.*\n)*?     \*/\n")
_PATIENCE_SECONDS = 60


def environment(home):
    """Keeps an editor away from the user's own files, and lets it find the server."""
    folders = {
        f"XDG_{kind}_HOME": str(home / kind.lower())
        for kind in ("CONFIG", "DATA", "STATE", "CACHE")
    }
    path = os.pathsep.join([str(Path(installed("hnet-lsp")).parent), os.environ["PATH"]])
    return folders | {"PATH": path}


def until(probe, pause, describe):
    """Returns the probe's first true result. `pause` lets the editor work between tries."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (result := probe()):
        assert time.monotonic() < deadline, describe()
        pause()
    return result


def comment_above(text, header):
    """The comment that directly precedes `header`, or None."""
    comments = COMMENT.finditer(text)
    return next((c[0] for c in comments if text.startswith(f"    {header}", c.end())), None)
