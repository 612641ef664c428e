"""The metrics that NLTK and sacreBLEU compute. None of them reads or downloads any data."""

from collections.abc import Sequence
from functools import lru_cache

from nltk.stem import PorterStemmer
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu
from nltk.translate.meteor_score import single_meteor_score
from sacrebleu.metrics.bleu import BLEU

from hnet_train.metrics import Words

_BLEU = BLEU(tokenize="none", effective_order=True)
_CHEN_AND_CHERRY = SmoothingFunction().method4


class _CachedStemmer:
    stem = staticmethod(lru_cache(maxsize=2**16)(PorterStemmer().stem))


class _NoSynonyms:
    def synsets(self, word: str) -> tuple[()]:
        return ()


def sentence_bleu_dc(prediction: Words, reference: Words) -> float:
    return sentence_bleu([reference], prediction, smoothing_function=_CHEN_AND_CHERRY)


def meteor(prediction: Words, reference: Words) -> float:
    """Matches words exactly and by stem, but not by WordNet's synonyms."""
    return single_meteor_score(
        reference, prediction, stemmer=_CachedStemmer(), wordnet=_NoSynonyms()
    )


def bleu_counts(prediction: Words, reference: Words) -> list[int]:
    """What `corpus_bleu` needs of a row."""
    score = _BLEU.sentence_score(" ".join(prediction), [" ".join(reference)])
    return [*score.counts, *score.totals, score.sys_len, score.ref_len]


def corpus_bleu(summed_counts: Sequence[float]) -> float:
    *ngrams, length, reference_length = map(round, summed_counts)
    return BLEU.compute_bleu(ngrams[:4], ngrams[4:], length, reference_length).score
