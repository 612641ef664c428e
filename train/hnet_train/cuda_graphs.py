"""Rewrites an exported graph in operators that ONNX Runtime can run on CUDA."""

import onnx
from onnx.inliner import inline_local_functions, inline_selected_functions
from onnx.version_converter import convert_version

from hnet_train.fused_attention import ATTENTION, OPSET
from hnet_train.int8_modules import COLUMN_PRODUCT

_CUDA_OPSET = 20  # its kernels trail the newer sets, and an operator without one runs on the CPU
# ONNX Runtime works out the matrix once, as it loads the graph.
_IN_FLOATS = f"""
<domain: "com.microsoft", opset_import: ["": {OPSET}]>
{COLUMN_PRODUCT} (states, codes, scales, zero, bias) => (result) {{
    unscaled = Cast <to = {onnx.TensorProto.FLOAT}> (codes)
    matrix = Mul (unscaled, scales)
    product = MatMul (states, matrix)
    result = Add (product, bias)
}}"""


def for_cuda(graph: onnx.ModelProto) -> onnx.ModelProto:
    """CUDA has no kernel for that product, and not every release's gives attention's weights."""
    rewritten = inline_selected_functions(graph, [("", ATTENTION)], inline_schema_functions=True)
    rewritten.functions.append(onnx.parser.parse_function(_IN_FLOATS))
    return convert_version(inline_local_functions(rewritten), _CUDA_OPSET)
