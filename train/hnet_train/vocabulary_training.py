"""Learns the BPE pieces, the node kinds and the usual casing of words from a corpus."""

import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from hierarchynet.config import ModelConfig
from hierarchynet.hcr.features import CONTEXT_KINDS
from hierarchynet.hcr.representation import build_hcr
from hierarchynet.model.sequence_encoder import MAX_KINDS
from hierarchynet.syntax.members import parse_member
from hierarchynet.text.sentences import to_words
from hierarchynet.text.vocabulary import CONTINUATION, SPECIAL_PIECES, UNKNOWN, Pieces, Vocabulary
from hnet_train.corpus.store import Example

_SAMPLE_SIZE = 100_000
_ALPHABET = [chr(code) for code in range(33, 127) if not chr(code).isupper()]
_INNER_WORD = re.compile(r"(?<= )[A-Za-z][A-Za-z\d]+(?=[ ,.)]|$)")
_LEAST_CASING_SOURCES = 3
_LEAST_CASED_SHARE = 0.7


def learn_vocabulary(sources: Sequence[Sequence[Example]], config: ModelConfig) -> Vocabulary:
    rng = random.Random(0)
    each = _SAMPLE_SIZE // len(sources) + 1
    sample = [example for s in sources for example in rng.sample(s, min(each, len(s)))]
    code: list[str] = []
    prose: list[str] = []
    kinds: Counter[str] = Counter()
    for example in sample:
        if member := parse_member(example.code):
            nodes = build_hcr(member, config.max_nodes, config.mask_strings).nodes
            kinds.update(node.kind for node in nodes)
            code.append(" ".join({node.token: None for node in nodes}))
        lines = (
            [example.summary.lower()]
            if config.plain_text
            else [example.summary, *example.tags.values()]
        )
        prose += (" ".join(to_words(line)) for line in lines)
    if config.copy_head:
        source = target = _learn_pieces(code + prose, config.vocabulary_size)
    else:
        source = _learn_pieces(code, config.vocabulary_size)
        target = _learn_pieces(prose, config.target_vocabulary_size or config.vocabulary_size)
    common = [kind for kind, _ in kinds.most_common(MAX_KINDS - len(CONTEXT_KINDS) - 1)]
    casing = _learn_casing(sources)
    return Vocabulary(source, target, [*CONTEXT_KINDS, *common], casing)


def _learn_pieces(lines: Iterable[str], size: int) -> Pieces:
    model = models.BPE(unk_token=SPECIAL_PIECES[UNKNOWN], continuing_subword_prefix=CONTINUATION)
    tokenizer = Tokenizer(model)
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    trainer = trainers.BpeTrainer(
        vocab_size=size,
        # Naming the continuations fixes their ids, which break ties. Otherwise runs differ.
        special_tokens=[*SPECIAL_PIECES, *(CONTINUATION + letter for letter in _ALPHABET)],
        initial_alphabet=_ALPHABET,
        limit_alphabet=len(_ALPHABET),
        continuing_subword_prefix=CONTINUATION,
        show_progress=False,
    )
    tokenizer.train_from_iterator(lines, trainer)
    learned = json.loads(tokenizer.to_str())
    del learned["added_tokens"][len(SPECIAL_PIECES) :]
    return Pieces(Tokenizer.from_str(json.dumps(learned)))


def _learn_casing(sources: Sequence[Sequence[Example]]) -> dict[str, str]:
    """Finds the words, such as URL and Java, that most sources capitalize mid-sentence."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for source in sources:
        uses = Counter(word for each in source for word in _INNER_WORD.findall(each.summary))
        favourites = {word.lower(): word for word, _ in reversed(uses.most_common())}
        for lower, word in favourites.items():
            spellings[lower][word] += 1
    casing = {}
    for word, counts in sorted(spellings.items()):
        usual, votes = counts.most_common(1)[0]
        is_usual = votes >= max(_LEAST_CASING_SOURCES, _LEAST_CASED_SHARE * counts.total())
        if is_usual and usual != word and to_words(usual) == [word]:
            casing[word] = usual
    return casing
