"""Starts a new network from the first layers of a pretrained BERT-style encoder."""

from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from tokenizers import Tokenizer

from hierarchynet.errors import HierarchyNetError
from hierarchynet.model.network import HierarchyNet
from hierarchynet.text.vocabulary import CONTINUATION, SPECIAL_PIECES, Vocabulary

_FILES = ("model.safetensors", "tokenizer.json")
_LAYER_PARTS = {
    "attention.query": "attention.self.query",
    "attention.key": "attention.self.key",
    "attention.value": "attention.self.value",
    "attention.output": "attention.output.dense",
    "residual.norm": "attention.output.LayerNorm",
    "feed_forward.expand": "intermediate.dense",
    "feed_forward.contract": "output.dense",
    "feed_forward.residual.norm": "output.LayerNorm",
}


@torch.no_grad()
def warm_start(network: HierarchyNet, vocabulary: Vocabulary, encoder: str) -> None:
    """`encoder` is a folder, or the name of a model on huggingface.co."""
    try:
        folder = Path(encoder)
        if not folder.is_dir():
            folder = Path(snapshot_download(encoder, allow_patterns=list(_FILES)))
        theirs = load_file(folder / _FILES[0])
        _copy_layers(network, theirs)
        _copy_embeddings(network, vocabulary, theirs, Tokenizer.from_file(str(folder / _FILES[1])))
    except Exception as error:  # the hub, safetensors and tokenizers share no narrower base
        raise HierarchyNetError(f"cannot warm-start from {encoder}: {error}") from error


def _copy_layers(network: HierarchyNet, theirs: dict[str, torch.Tensor]) -> None:
    for stack in (network.sequence_encoder, network.decoder):
        for kind in ("weight", "bias"):
            stack.get_parameter(f"norm.{kind}").copy_(theirs[f"embeddings.LayerNorm.{kind}"])
            for index, layer in enumerate(stack.layers):
                for ours, name in _LAYER_PARTS.items():
                    pretrained = theirs[f"encoder.layer.{index}.{name}.{kind}"]
                    layer.get_parameter(f"{ours}.{kind}").copy_(pretrained)
        positions = theirs["embeddings.position_embeddings.weight"][
            : stack.positions.num_embeddings
        ]
        stack.positions.weight.copy_(
            positions + theirs["embeddings.token_type_embeddings.weight"][0]
        )


def _copy_embeddings(
    network: HierarchyNet,
    vocabulary: Vocabulary,
    theirs: dict[str, torch.Tensor],
    tokenizer: Tokenizer,
) -> None:
    """Gives each of our pieces the mean embedding of the pieces that spell it there."""
    tokenizer.no_padding()
    table, encoder = theirs["embeddings.word_embeddings.weight"], network.sequence_encoder
    for index, text in enumerate(vocabulary.source.texts):
        same = tokenizer.token_to_id(text)
        spelled = tokenizer.encode(text.removeprefix(CONTINUATION), add_special_tokens=False).ids
        if text not in SPECIAL_PIECES and (ids := spelled if same is None else [same]):
            encoder.tokens.weight[index] = table[ids].mean(0)
    # The token passes through unchanged at first, with its kind as a small addition.
    encoder.combine.weight[:, : table.shape[1]] = torch.eye(table.shape[1])
    encoder.combine.weight[:, table.shape[1] :] *= 4
