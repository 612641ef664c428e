"""Brings the description of an older bundle or checkpoint to the current format, as it loads.

No other code knows an old format. The values here are what those formats left unsaid, so they
stay as they are when a default changes.
"""

from typing import Any

from hierarchynet.config import RETIRED_SETTINGS, ModelConfig

Table = dict[str, Any]

# Format 1, of both kinds, was written before these settings existed.
_FIRST_SETTINGS = {
    "target_vocabulary_size": 0,
    "plain_text": False,
    "member_notes": 1,
    "detail_prompt": False,
    "subtrees": True,
    "ast_edges": True,
    "next_subtree_edges": True,
    "control_edges": True,
    "data_edges": True,
    "hierarchy_attention": True,
    "token_selector": True,
    "decoding": "serial",
}
# Release 0.4 judged the lines of every model by this.
_FIRST_CALIBRATION = {
    "least_confidence": 0.85,
    "weights": {
        "constant": 5.08,
        "surprise": -1.59,
        "name_words": 1.26,
        "name_surprise": -0.53,
        "signature_surprise": -0.60,
        "body_surprise": -0.79,
        "field_words": -0.18,
        "overload_words": -2.04,
        "unsupported_words": 0.82,
        "unsupported_surprise": -1.38,
        "name_length": -0.56,
        "summarizes_beside_comments": -0.38,
        "brings_a_verb": 0.79,
        "name_lacks_a_verb": -0.36,
        "is_constructor": 0.73,
        "is_accessor": 0.33,
        "owner_rarity": -0.65,
        "says_the_type": 0.77,
        "is_integer_result": -0.66,
        "fellow_parameters": -0.48,
        "names_another_parameter": -1.45,
    },
}
_ENCODER_INPUTS = """pieces kinds node_mask parents owners token_nodes token_mask is_subtree
    vertex_mask adjacency focus""".split()


def upgraded_manifest(manifest: Table) -> Table:
    """Raises ValueError if what the upgrade reads cannot work."""
    version = manifest["format_version"]
    if version >= 4:
        return manifest
    return _with_what_it_depends_on(manifest) | {
        "graphs": _graphs(has_cuda_forms=version >= 3),
        "tensors": _tensors(manifest["model"], gives_attention=version >= 2),
    }


def upgraded_checkpoint(about: Table) -> Table:
    return _with_what_it_depends_on(about) if about["format_version"] < 3 else about


def _with_what_it_depends_on(stored: Table) -> Table:
    """Releases 0.1 to 0.4 all made the same arrays, which are version 1 of the features."""
    model = _FIRST_SETTINGS | stored["model"] | {"feature_version": 1}
    model = {name: value for name, value in model.items() if name not in RETIRED_SETTINGS}
    tasks = ["summary"]
    tasks += ["detail"] if model["detail_prompt"] else []
    tasks += ["param", "return", "throws"] if model.get("tag_prompts") else []
    return stored | {"model": model, "tasks": tasks, "calibration": _FIRST_CALIBRATION}


def _graphs(has_cuda_forms: bool) -> Table:
    cpu = {"encoder": "encoder.onnx", "decoder": "decoder.onnx"}
    cuda = {"encoder": "encoder-cuda.onnx", "decoder": "decoder-cuda.onnx"}
    return {"cpu": cpu, "cuda": cuda if has_cuda_forms else cpu}


def _tensors(model: Table, gives_attention: bool) -> Table:
    layers = range(ModelConfig.read_setting("decoder_layers", model.get("decoder_layers")))
    pairs = ("keys", "values")
    memory = [f"memory.{i}.{of}.{p}" for i in layers for of in ("structure", "text") for p in pairs]
    memory += ["memory.text", "memory.pieces", "memory.prompts"]
    cache = [f"cache.{i}.{part}" for i in layers for part in pairs]
    tensors = {
        "encoder_inputs": _ENCODER_INPUTS,
        "encoder_outputs": ["vertex_weights", "structure_share", *memory],
        "decoder_inputs": ["last_pieces", "positions", "lines", "follows", *memory, *cache],
        "decoder_outputs": ["next_pieces", "log_probabilities", *(f"next_{c}" for c in cache)],
    }
    if gives_attention:
        tensors["encoder_outputs"] += ["hierarchy_attention"]
        tensors["decoder_outputs"] += ["structure_attention", "text_attention", "copy_attention"]
    return tensors
