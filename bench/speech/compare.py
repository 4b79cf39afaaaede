"""Ieum beside faster-whisper, in turn on the same audio. docs/performance.md has the method."""

import argparse
import tempfile
from pathlib import Path

import engines
import samples
from engines import Run
from samples import Clip

ROWS = ["en", "ko", "meetings", "live-en", "live-ko", "memory"]
PEERS = {"plain": "faster-whisper", "batched": "faster-whisper, batched", "live": "faster-whisper"}
MEMORY_REPEATS = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="a folder that holds en, ko and meetings")
    parser.add_argument("--ieum", type=Path, required=True, help="the binary")
    parser.add_argument("--models", nargs="+", default=["base", "small"])
    parser.add_argument("--rows", nargs="+", default=ROWS, choices=ROWS)
    modes = ["plain", "batched"]
    parser.add_argument("--modes", nargs="*", default=modes, choices=modes, help="the peer's")
    parser.add_argument("--every", type=int, default=1, help="2 takes every second clip")
    args = parser.parse_args()

    print("| model | audio | engine | s/s | core-s/s | errors, % | MB | speed | errors |")
    print("| --- " * 9 + "|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for size in args.models:
            # Downloads and conversions are not timed.
            engines.ieum_files(
                args.ieum, size, "en", [Clip(samples.PAUSE, "").save(folder / "pause.wav")]
            )
            for row in args.rows:
                if row != "memory":
                    compare(args, size, row, folder)
                elif size == args.models[0]:
                    memory(args, size, folder)


def compare(args: argparse.Namespace, size: str, row: str, folder: Path) -> None:
    live, language = row.startswith("live-"), "ko" if row.endswith("ko") else "en"
    if row == "meetings":
        clips = samples.meetings(args.samples / "meetings")
    else:
        parts = samples.clips(args.samples / language)[:: args.every]
        clips = samples.live_windows(parts) if live else [samples.talk(parts)]
    files = [clip.save(folder / f"{index}.wav") for index, clip in enumerate(clips)]

    ours = (engines.ieum_live if live else engines.ieum_files)(args.ieum, size, language, files)
    report(size, row, "Ieum", clips, language, ours)
    for mode in ["live"] if live and args.modes else args.modes:
        report(
            size, row, PEERS[mode], clips, language, engines.peer(mode, size, language, files), ours
        )


def memory(args: argparse.Namespace, size: str, folder: Path) -> None:
    """Ieum alone, on a talk and on the same several times over."""
    parts = samples.clips(args.samples / "en")[:: args.every]
    for talk in samples.talk(parts), samples.talk(parts * MEMORY_REPEATS):
        run = engines.ieum_files(args.ieum, size, "en", [talk.save(folder / "talk.wav")])
        report(size, "memory", "Ieum", [talk], "en", run)


def report(
    size: str,
    row: str,
    engine: str,
    clips: list[Clip],
    language: str,
    run: Run,
    ours: Run | None = None,
) -> None:
    audio, errors = (
        sum(clip.seconds for clip in clips),
        samples.error_rate(clips, run.texts, language),
    )
    cells = [
        size,
        f"{row}, {audio:.0f} s",
        engine,
        f"{run.seconds / audio:.4f}",
        f"{run.core_seconds / audio:.4f}",
        f"{errors:.1f}",
        f"{run.peak_mb:.0f}",
    ]
    if ours:
        above = samples.error_rate(clips, ours.texts, language) - errors
        cells += [f"{run.seconds / ours.seconds:.2f} times", f"{above:+.1f}"]
    else:
        cells += ["", ""]
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
