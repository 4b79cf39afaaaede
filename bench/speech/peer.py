"""faster-whisper in a process of its own: int8, greedy, with its voice filter.

Usage: peer.py MODE MODEL LANGUAGE FILE... It prints the texts and the seconds that they
took, not counting its start or the loading of the model.
"""

import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import ctranslate2
from faster_whisper import BatchedInferencePipeline, WhisperModel
from faster_whisper.vad import get_vad_model


def main(mode: str, model_folder: str, language: str, *files: str) -> None:
    cores = len(os.sched_getaffinity(0))
    # Live windows are taken side by side, one on each core, as Ieum takes them.
    workers, threads = (cores, 1) if mode == "live" else (1, cores)
    ctranslate2.set_random_seed(1)
    model = WhisperModel(
        model_folder, "cpu", compute_type="int8", cpu_threads=threads, num_workers=workers
    )
    engine = BatchedInferencePipeline(model) if mode == "batched" else model
    get_vad_model()

    def transcribe(file: str) -> str:
        segments, _ = engine.transcribe(file, language=language, beam_size=1, vad_filter=True)
        return " ".join(segment.text for segment in segments)

    start, used = time.perf_counter(), time.process_time()
    with ThreadPoolExecutor(workers) as pool:
        texts = list(pool.map(transcribe, files))
    seconds, core_seconds = time.perf_counter() - start, time.process_time() - used
    json.dump({"texts": texts, "seconds": seconds, "core_seconds": core_seconds}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
