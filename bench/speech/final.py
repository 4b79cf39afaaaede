"""The final pass of meetings that are recorded in real time. docs/performance.md has the method."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import samples
from engines import core_seconds
from meeting import Server, serving
from samples import Clip
from words import text_of

# A little over the time after which a model is unloaded.
IDLE_SECONDS = 6 * 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="a folder that holds en and ko")
    parser.add_argument("--ieum", type=Path, required=True, help="the binary")
    parser.add_argument("--voice-model", type=Path, required=True, help="CAM++'s checkpoint")
    parser.add_argument("--languages", nargs="+", default=["en", "ko"], help="a meeting in each, all at once")
    parser.add_argument("--minutes", type=float, default=30)
    args = parser.parse_args()

    talks = [talk(args.samples / language, args.minutes) for language in args.languages]
    with serving(args.ieum, "--voice-model", args.voice_model) as server, ThreadPoolExecutor() as pool:
        list(pool.map(record, [server] * len(talks), args.languages, talks))
        cores = core_seconds(server.pid) / max(talk.seconds for talk in talks)
        print(f"{cores:.2f} cores were busy, and memory was {server.memory_mb('VmHWM'):.0f} MB at most", flush=True)
        time.sleep(IDLE_SECONDS)
        print(f"{server.memory_mb('VmRSS'):.0f} MB after {IDLE_SECONDS // 60} idle minutes")


def talk(folder: Path, minutes: float) -> Clip:
    """The clips over and over, up to the first that passes `minutes`."""
    clips, parts = samples.clips(folder), []
    while sum(part.seconds + 0.5 for part in parts) < 60 * minutes:
        parts.append(clips[len(parts) % len(clips)])
    return samples.talk(parts)


def record(server: Server, language: str, talk: Clip) -> None:
    done = server.record(language, talk)
    errors = samples.error_rate([talk], [text_of(done.rows)], language)
    shown = {name: done.meeting[name] for name in ("state", "audio", "final_pass", "models")}
    print(f"{language}: done {done.seconds_after_end:.0f} s after the End, {errors:.1f}% errors, {shown}", flush=True)


if __name__ == "__main__":
    main()
