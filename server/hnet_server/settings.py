"""The settings that the server and the command share."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Settings:
    model: str = ""
    backend: Literal["onnx", "torch"] = "onnx"
    device: Literal["auto", "cpu", "cuda"] = "auto"
    visibility: Literal["public", "protected", "package", "private"] = "protected"
    comment_style: Literal["auto", "javadoc", "markdown"] = "auto"
    line_width: int = 100
    hover: bool = True
    report_stale_tags: bool = True
    report_missing_javadoc: bool = False
