"""HierarchyNet for Java: code representation, network and inference. See docs/api.md."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from hierarchynet.errors import HierarchyNetError

# ONNX Runtime reports usage over the network unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__version__ = "0.5.0"
__all__ = ["Explanation", "HierarchyNetError", "Model", "Summary"]

if TYPE_CHECKING:
    from hierarchynet.api import Model
    from hierarchynet.results import Explanation, Summary
else:

    def __getattr__(name):
        """Imports the API, and with it NumPy and ONNX Runtime, on first use."""
        if name in __all__:
            return getattr(import_module("hierarchynet.api"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
