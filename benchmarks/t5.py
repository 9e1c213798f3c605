"""Time the T5 corrector's decoding beside transformers' `generate` and CTranslate2, all greedy and at one precision.

    python benchmarks/t5.py MODEL_FOLDER SENTENCES.txt

Loading and tokenizing are not timed. With a CUDA card the times are wall-clock, and a float32 run on the CPU is added.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import ctranslate2
import torch

from pipeline.models.t5.checkpoint import load_decoder, load_model, load_tokenizer
from pipeline.models.t5.decoding import Decoder, longest_output
from pipeline.models.t5.passes import padded
from pipeline.models.t5.vocabulary import MOST_TOKENS, Tokens
from training.pairs import read_lines

Outputs = list[list[int]]
Contender = Callable[[Sequence[Tokens]], Outputs]

OURS = "nangdok"
PEER_BATCHES = (32, 128)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", type=Path, help="the folder of a trained t5 model")
    parser.add_argument("sentences", type=Path, help="one sentence a line")
    parser.add_argument("--limit", type=int, default=1_000, help="how many sentences to read")
    parser.add_argument("--rounds", type=int, default=3, help="the best round of each counts")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)

    decoder = load_decoder(options.model)
    lines = islice(read_lines(options.sentences), options.limit)
    encoded = ([*decoder.vocabulary.encode(line), decoder.vocabulary.end] for _, line in lines)
    # Sorted, so that the peers too get batches of like length.
    sources = sorted((source for source in encoded if len(source) <= MOST_TOKENS), key=len)
    if not sources:
        parser.error(f"{options.sentences} has no sentence of at most {MOST_TOKENS} tokens")
    on_cuda = decoder.model.device.type == "cuda"
    contenders = contenders_for(decoder, options.model, options.threads)
    outputs, seconds = race(contenders, sources, options.rounds, time.perf_counter if on_cuda else time.process_time)

    print(f"{len(sources):,} sentences of {sum(map(len, sources)) / len(sources):.0f} tokens on average;", end=" ")
    print(f"{decoder.model.dtype}, {decoder.model.device.type}.")
    print(f"The model copies {share_equal(outputs[OURS], sources):.1%} of them.\n")
    print(f"| Decoder | Sentences a {'second' if on_cuda else 'CPU-second'} | Time, as a multiple | Same output |")
    print("|---|---|---|---|")
    for name, spent in seconds.items():
        same = share_equal(outputs[name], outputs[OURS])
        print(f"| {name} | {len(sources) / spent:,.1f} | {spent / seconds[OURS]:.2f} | {same:.1%} |")


def contenders_for(decoder: Decoder, folder: Path, threads: int) -> dict[str, Contender]:
    stock = replace(decoder, model=load_model(folder, decoder.model.dtype).to(decoder.model.device))
    contenders: dict[str, Contender] = {OURS: partial(verify, decoder)}
    if decoder.model.device.type == "cuda":
        contenders[f"{OURS} on the CPU"] = partial(verify, replace(decoder, model=load_model(folder)))
    else:
        # It tells what the draft gains from what the choice of kernels does.
        contenders[f"{OURS} on torch's default kernels"] = partial(verify, stock)
    for name, peer in (("generate", partial(generate, stock)), ("CTranslate2", translator(decoder, folder, threads))):
        contenders |= {f"{name}, batch {size}": partial(in_batches, peer, size) for size in PEER_BATCHES}
    return contenders


def race(
    contenders: dict[str, Contender], sources: Sequence[Tokens], rounds: int, clock: Callable[[], float]
) -> tuple[dict[str, Outputs], dict[str, float]]:
    """The contenders take turns, so that a busy spell of the machine falls on all alike."""
    outputs, seconds = {}, dict.fromkeys(contenders, float("inf"))
    for _ in range(rounds):
        for name, contender in contenders.items():
            start = clock()
            outputs[name] = contender(sources)
            seconds[name] = min(seconds[name], clock() - start)
    return outputs, seconds


def verify(decoder: Decoder, sources: Sequence[Tokens]) -> Outputs:
    return decoder.decode(sources, sources)


def in_batches(peer: Contender, size: int, sources: Sequence[Tokens]) -> Outputs:
    outputs = [output for first in range(0, len(sources), size) for output in peer(sources[first : first + size])]
    return [output[: longest_output(source)] for source, output in zip(sources, outputs, strict=True)]


@torch.inference_mode()
def generate(decoder: Decoder, sources: Sequence[Tokens]) -> Outputs:
    tokens, end = padded(sources, -1).to(decoder.model.device), decoder.vocabulary.end
    limit = max(map(longest_output, sources))
    rows = decoder.model.generate(
        tokens.clamp(min=0), attention_mask=tokens >= 0, max_new_tokens=limit, do_sample=False, num_beams=1
    )
    return [row[: row.index(end) + 1] if end in row else row for row in rows[:, 1:].tolist()]


def translator(decoder: Decoder, folder: Path, threads: int) -> Contender:
    tokenizer, precision = load_tokenizer(folder), str(decoder.model.dtype).removeprefix("torch.")
    with tempfile.TemporaryDirectory() as converted:
        ctranslate2.converters.TransformersConverter(str(folder)).convert(converted, force=True)
        model = ctranslate2.Translator(
            converted, decoder.model.device.type, compute_type=precision, intra_threads=threads
        )

    def translate(sources: Sequence[Tokens]) -> Outputs:
        pieces = [tokenizer.convert_ids_to_tokens(source) for source in sources]
        limit = max(map(longest_output, sources))
        results = model.translate_batch(pieces, beam_size=1, max_decoding_length=limit, return_end_token=True)
        return [tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results]

    return translate


def share_equal(outputs: Outputs, others: Iterable[Tokens]) -> float:
    return sum(output == other for output, other in zip(outputs, others, strict=True)) / len(outputs)


if __name__ == "__main__":
    main()
