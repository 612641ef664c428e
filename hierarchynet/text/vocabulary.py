"""Maps words to BPE piece ids and node kinds to kind ids."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Self

from tokenizers import Tokenizer

from hierarchynet.text.sentences import MARKS

# Stored vocabularies number these pieces in this order.
SPECIAL_PIECES = (
    *("<pad>", "<unk>", "<end>", "<@detail>", "<str>", *MARKS),
    *("<@summary>", "<@param>", "<@return>", "<@throws>", "<@name>"),
)
PAD, UNKNOWN, END = range(3)
CONTINUATION = "##"
_PROMPT = re.compile(r"<@\w+>")


class Pieces:
    """One BPE vocabulary, applied a word at a time."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        ids = tokenizer.get_vocab()
        self.texts: list[str] = sorted(ids, key=ids.__getitem__)
        self.of_word = lru_cache(maxsize=1 << 16)(self._of_word)

    def __len__(self) -> int:
        return len(self.texts)

    def encode(self, words: Iterable[str]) -> list[int]:
        return [piece for word in words for piece in self.of_word(word)]

    def decode(self, ids: Sequence[int]) -> list[str]:
        return [word for word, _ in self.words_of(ids)]

    def words_of(self, ids: Sequence[int]) -> list[tuple[str, slice]]:
        """Returns each word with the places of its pieces."""
        words: list[tuple[str, slice]] = []
        for index, piece in enumerate(ids):
            text, start = self.texts[piece], index
            if text.startswith(CONTINUATION) and words:
                begun, span = words.pop()
                text, start = begun + text.removeprefix(CONTINUATION), span.start
            words.append((text, slice(start, index + 1)))
        return words

    def _of_word(self, word: str) -> tuple[int, ...]:
        return tuple(self.tokenizer.encode(word).ids) or (UNKNOWN,)


class Vocabulary:
    """Everything learned about text before training: pieces, node kinds and usual casing."""

    def __init__(
        self, source: Pieces, target: Pieces, kinds: Sequence[str], casing: Mapping[str, str]
    ) -> None:
        self.source = source
        self.target = target
        self.casing = dict(casing)
        # The piece that starts a line of each task.
        self.prompts = {
            text[2:-1]: index for index, text in enumerate(target.texts) if _PROMPT.fullmatch(text)
        }
        # Id 0 stands for padding and for kinds that training never saw.
        self.kind_ids = {kind: index for index, kind in enumerate(kinds, 1)}

    def to_json(self) -> str:
        distinct = [self.source] if self.source is self.target else [self.source, self.target]
        tokenizers = [json.loads(pieces.tokenizer.to_str()) for pieces in distinct]
        return json.dumps(
            {"tokenizers": tokenizers, "kinds": list(self.kind_ids), "casing": self.casing}
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        data = json.loads(text)
        pieces = [Pieces(Tokenizer.from_str(json.dumps(each))) for each in data["tokenizers"]]
        return cls(pieces[0], pieces[-1], data["kinds"], data["casing"])
