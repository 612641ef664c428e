"""Trains the judge's task, while a copy of the untuned network holds the other tasks still."""

import copy
import time
from collections import defaultdict

import torch
from torch.nn import functional

from hierarchynet.inference.torch_backend import load_network
from hierarchynet.text.vocabulary import Vocabulary
from hierarchynet.writing.proposals import JUDGING
from hnet_train.batches import batch_of, lines_of
from hnet_train.run import Run
from hnet_train.trainer import has_fast_bf16

_GIVEN_UP = "throws"  # the code alone says when it throws, so this task's prompt is free
_RANK_SHARPNESS = 3.0  # logits for a nat of mean log-probability
_HOLD_WEIGHT, _LARGEST_GRADIENT = 15.0, 30.0
_WARMUP_SHARE = 0.04


def judging_run(bundle, training):
    """A run that starts from the bundle's weights, with the judge among its tasks."""
    text = bundle.vocabulary.to_json().replace(f"<@{_GIVEN_UP}>", f"<@{JUDGING}>")
    vocabulary = Vocabulary.from_json(text)
    tasks = [*(task for task in bundle.tasks if task not in (_GIVEN_UP, JUDGING)), JUDGING]
    return Run(
        load_network(bundle),
        vocabulary,
        training,
        dict(bundle.provenance),
        tasks,
        bundle.calibration,
    )


def batches(groups, training, rng):
    """Lessons of one kind and of like length go together, so that little is padded."""

    def kind(group):
        return group[0].holds, group[0].judged is None

    def length(group):
        return max(len(each.sample.features.rows) for each in group)

    made, last = [], None
    for group in sorted(groups, key=lambda group: (kind(group), length(group))):
        room = min(training.batch_size, training.batch_nodes // length(group))
        if kind(group) != last or len(made[-1]) >= room:
            made.append([])
        made[-1] += group
        last = kind(group)
    rng.shuffle(made)
    return made


def losses(network, untuned, lessons):
    """By name, each as a mean over the batch."""
    batch = batch_of([each.sample for each in lessons], network.config)
    encoding, found = network.encode(batch.inputs, batch.structure_only), {}
    if lessons[0].holds:
        with torch.no_grad():
            before = untuned.chances(
                untuned.encode(batch.inputs, batch.structure_only), batch.lines
            )
        now = (network.chances(encoding, batch.lines) + 1e-12).log()
        found["drift"] = functional.kl_div(now, before, reduction="batchmean")
    if lessons[0].judged is not None:
        found |= _judging_losses(network, encoding, lessons)
    return found


def _judging_losses(network, encoding, lessons):
    lines = lines_of([each.judged for each in lessons])
    real = lines.lines >= 0
    places = real.nonzero()[:, 0], lines.lines[real]
    scores, blank = network.score(encoding, lines).float(), torch.zeros(real.shape)
    totals = blank.index_put(places, scores, accumulate=True)
    lengths = blank.index_put(places, torch.ones_like(scores), accumulate=True)
    means = totals / lengths.clamp(min=1)
    taught, preferred = torch.zeros(real.shape), defaultdict(list)
    for row, lesson in enumerate(lessons):
        for line, weight in lesson.taught.items():
            taught[row, line] = weight
        for better, worse, weight, is_flip in lesson.preferences:
            preferred["flips" if is_flip else "ranking"].append((row, better, worse, weight))
    found = {"wording": -(taught * means).sum() / len(lessons)}
    for name, each in preferred.items():
        rows, better, worse, weights = map(torch.tensor, zip(*each, strict=True))
        merits = totals if name == "flips" else _RANK_SHARPNESS * means
        gaps = merits[rows, better] - merits[rows, worse]
        found[name] = -(weights * functional.logsigmoid(gaps)).sum() / len(lessons)
    return found


def train(run, groups, checkpoint, rng):
    """Runs to the schedule's end. The embeddings and the encoder's lower half are frozen."""
    network, training, progress = run.network.eval(), run.training, run.progress
    untuned, encoder = copy.deepcopy(network), network.sequence_encoder
    encoder.requires_grad_(False)
    encoder.layers[len(encoder.layers) // 2 :].requires_grad_(True)
    tuned = [each for each in network.parameters() if each.requires_grad]
    optimizer = torch.optim.Adam(tuned, betas=(0.9, 0.98), fused=True)
    waiting, seen = [], defaultdict(list)
    started = saved = time.monotonic()
    while not run.is_finished:
        waiting = waiting or batches(groups, training, rng)
        lessons, done = waiting.pop(), run.share_done
        share = min(done / _WARMUP_SHARE + 0.01, 1, (1 - done) / training.decay_share)
        optimizer.param_groups[0]["lr"] = training.learning_rate * share
        with torch.autocast("cpu", torch.bfloat16, has_fast_bf16(torch.device("cpu"))):
            found = losses(network, untuned, lessons)
        optimizer.zero_grad()
        sum(
            loss * (_HOLD_WEIGHT if name == "drift" else 1) for name, loss in found.items()
        ).backward()
        torch.nn.utils.clip_grad_norm_(tuned, _LARGEST_GRADIENT)
        optimizer.step()
        for name, loss in found.items():
            seen[name].append(loss.item())
        progress.step += 1
        progress.examples += len(lessons)
        progress.seconds = time.monotonic() - started
        if run.is_finished or time.monotonic() - saved > training.checkpoint_seconds:
            run.provenance["judge"] |= {"steps": progress.step, "examples": progress.examples}
            run.save(checkpoint, with_state=False)
            means = (f"{name} {sum(each) / len(each):.3f}" for name, each in sorted(seen.items()))
            print(f"step {progress.step}, {progress.examples} examples:", *means, flush=True)
            saved, seen = time.monotonic(), defaultdict(list)
