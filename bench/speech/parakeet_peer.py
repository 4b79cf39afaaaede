"""Parakeet in PyTorch, in a process of its own: Transformers' network, float32, greedy.

Usage: parakeet_peer.py FILE... It prints the texts and the seconds that they took, not
counting its start or the loading of the model.
"""

import json
import os
import sys
import time
import wave
from collections.abc import Iterator

import numpy as np
import torch
from transformers import AutoProcessor, ParakeetForTDT

MODEL = "nvidia/parakeet-tdt-0.6b-v3"
RATE = 16_000
# Attention costs the square of the length, so a long file is cut between these lengths.
SHORTEST, LONGEST = 20 * RATE, 30 * RATE
SLICE = RATE // 5


def pieces(file: str) -> Iterator[np.ndarray]:
    """Each ends at the quietest moment that it may."""
    with wave.open(file) as audio:
        rest = np.frombuffer(audio.readframes(audio.getnframes()), "<i2") / np.float32(32768)
    while len(rest) > LONGEST + SLICE:
        powers = np.square(rest[SHORTEST:LONGEST]).reshape(-1, SLICE).sum(axis=1)
        cut = SHORTEST + int(powers.argmin()) * SLICE + SLICE // 2
        yield rest[:cut]
        rest = rest[cut:]
    yield rest


def main(*files: str) -> None:
    torch.set_num_threads(len(os.sched_getaffinity(0)))
    processor, model = AutoProcessor.from_pretrained(MODEL), ParakeetForTDT.from_pretrained(MODEL)

    @torch.inference_mode()
    def read(audio: np.ndarray) -> str:
        inputs = processor(audio, sampling_rate=RATE, return_tensors="pt")
        tokens = model.generate(**inputs, return_dict_in_generate=True).sequences
        return processor.batch_decode(tokens, skip_special_tokens=True)[0]

    # The weights come from the disk when they are first used.
    read(np.zeros(RATE, np.float32))
    start, used = time.perf_counter(), time.process_time()
    texts = [" ".join(map(read, pieces(file))) for file in files]
    seconds, core_seconds = time.perf_counter() - start, time.process_time() - used
    json.dump({"texts": texts, "seconds": seconds, "core_seconds": core_seconds}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
