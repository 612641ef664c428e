"""One summary from the shipped model, from the same in eager torch, and from SmolLM2."""

import http.client
import json
import socket
import time
from contextlib import contextmanager, suppress

from tokenizers import Tokenizer

from hierarchynet.writing.summarizer import Summarizer
from tools.benchmarks.library import time_descriptions
from tools.benchmarks.processes import background
from tools.benchmarks.table import Row, Timings

_THREADS = 2
_MAX_TOKENS = 36  # as for our model
_MAX_CHARACTERS = 1000  # of the method; about what our model reads
# Both engines cache this. The example keeps the answers as short as ours.
_PREFIX = (
    "<|im_start|>system\nWrite one short Javadoc sentence for the Java method.<|im_end|>\n"
    "<|im_start|>user\nboolean isEmpty() { return size == 0; }<|im_end|>\n"
    "<|im_start|>assistant\nChecks whether there are no elements.<|im_end|>\n"
    "<|im_start|>user\n"
)
_SUFFIX = "<|im_end|>\n<|im_start|>assistant\n"


@contextmanager
def _ctranslate2(folder):
    import ctranslate2

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    generator = ctranslate2.Generator(str(folder), compute_type="int8", intra_threads=_THREADS)
    prefix = tokenizer.encode(_PREFIX).tokens
    ends = [number for token, number in tokenizer.get_vocab().items() if "." in token]

    def write(prompt):
        (result,) = generator.generate_batch(
            [tokenizer.encode(prompt).tokens],
            static_prompt=prefix,
            max_length=_MAX_TOKENS,
            end_token=[*ends, tokenizer.token_to_id("<|im_end|>")],
            include_prompt_in_result=False,
        )
        return tokenizer.decode(result.sequences_ids[0])

    yield write


@contextmanager
def _llama_cpp(model):
    with socket.create_server(("127.0.0.1", 0)) as free:
        host, port = free.getsockname()

    def ask(method, path, body=None):
        connection = http.client.HTTPConnection(host, port)
        connection.request(method, path, body and json.dumps(body))
        return json.load(connection.getresponse())

    def is_ready():
        with suppress(ConnectionError):
            return ask("GET", "/health").get("status") == "ok"

    def write(prompt):
        options = {"n_predict": _MAX_TOKENS, "top_k": 1, "stop": ["."], "cache_prompt": True}
        return ask("POST", "/completion", {"prompt": _PREFIX + prompt, **options})["content"]

    flags = f"--host {host} --port {port} --threads {_THREADS} --ctx-size 1024 --parallel 1"
    with background("llama-server", "--model", model, *flags.split()) as server:
        while not is_ready():
            if server.poll() is not None:
                raise RuntimeError(f"llama-server could not serve {model}")
            time.sleep(0.1)
        yield write


def _time_peer(engine, samples):
    """Returns the timings, and the mean number of words in a sentence."""
    timings, words = Timings(), 0
    with engine as write:
        write("void warmUp() {}" + _SUFFIX)
        for document, member in samples:
            code = " ".join(document.source[member.start : member.end].decode().split())
            with timings.timed():
                words += len(write(code[:_MAX_CHARACTERS] + _SUFFIX).split())
    return timings, words / len(samples)


def rows(workload):
    samples, options = workload.samples[: workload.scaled(30)], workload.options
    ours = time_descriptions(Summarizer.load(device="cpu"), samples, tags=())
    yield Row("The summary alone", str(ours))

    def compared(timings):
        return f"{timings}: {timings.median / ours.median:.1f} times ours"

    in_torch = Summarizer.load(backend="torch", device="cpu")
    yield Row("Our model in eager torch", compared(time_descriptions(in_torch, samples, tags=())))
    for name, engine, path in (
        ("llama.cpp", _llama_cpp, options.gguf),
        ("CTranslate2", _ctranslate2, options.ctranslate2),
    ):
        result = "Not given"
        if path:
            timings, words = _time_peer(engine(path), samples)
            result = f"{compared(timings)}, for {words:.0f} words"
        yield Row(f"SmolLM2-135M-Instruct in 8 bits, under {name}", result, "10 times ours")
