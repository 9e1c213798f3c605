"""Check CUDA against the CPU, and time both, with the models that are configured here.

    python benchmarks/devices.py ARTICLES.jsonl

The default engines run on a CPU alone, so choose another with NANGDOK_CORRECT_MODEL or NANGDOK_RESTYLE_MODEL. The exit
status is 1 without a GPU or such a model, or if too many sentences differ.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

# A model runs in bf16 on CUDA and in another precision on a CPU, so a few results may differ.
MOST_DIFFERING = 0.005


def convert(articles: bytes, environment: dict[str, str]) -> tuple[list[str], float]:
    command = [Path(sys.executable).with_name("nangdok"), "convert", "--jsonl"]
    start = time.perf_counter()
    output = subprocess.run(
        command, input=articles, env=os.environ | environment, stdout=subprocess.PIPE, check=True
    ).stdout
    seconds = time.perf_counter() - start
    return [sentence["text"] for line in output.splitlines() for sentence in json.loads(line)["sentences"]], seconds


def main() -> None:
    if not shutil.which("nvidia-smi"):
        sys.exit("There is no NVIDIA GPU here.")
    if not (os.environ.get("NANGDOK_CORRECT_MODEL") or os.environ.get("NANGDOK_RESTYLE_MODEL")):
        sys.exit("The default engines do not use a GPU: set NANGDOK_CORRECT_MODEL or NANGDOK_RESTYLE_MODEL.")
    subprocess.run([Path(sys.executable).with_name("nangdok"), "doctor"], check=False)  # It says if CUDA is usable.
    articles = Path(sys.argv[1]).read_bytes()
    results = {"CPU": convert(articles, {"CUDA_VISIBLE_DEVICES": ""}), "CUDA": convert(articles, {})}
    for device, (texts, seconds) in results.items():
        print(f"{device}: {len(texts) / seconds:,.0f} sentences a second, start-up included")
    differing = [pair for pair in zip(results["CPU"][0], results["CUDA"][0], strict=True) if pair[0] != pair[1]]
    for on_cpu, on_cuda in differing[:20]:
        print(f"CPU:  {on_cpu}\nCUDA: {on_cuda}")
    print(f"{len(differing):,} of {len(results['CPU'][0]):,} sentences differ")
    sys.exit(len(differing) > MOST_DIFFERING * len(results["CPU"][0]))


if __name__ == "__main__":
    main()
