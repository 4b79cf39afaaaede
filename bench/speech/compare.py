"""Ieum beside faster-whisper and PyTorch, in turn on the same audio. docs/performance.md has the method."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import engines
import samples
from engines import Run
from samples import Clip

MODELS = ["base", "small", "parakeet", engines.DEFAULT]
ROWS = ["en", "ko", "meetings", "speakers", "live-en", "live-ko", "memory"]
PEERS = {"plain": "faster-whisper", "batched": "faster-whisper, batched", "live": "faster-whisper"}
MEMORY_REPEATS = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="a folder that holds en, ko, meetings and speakers")
    parser.add_argument("--ieum", type=Path, required=True, help="the binary")
    parser.add_argument("--models", nargs="+", default=MODELS)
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
            for row in filter(rows_of(size).__contains__, args.rows):
                if row != "memory":
                    compare(args, size, row, folder)
                elif size == args.models[0]:
                    memory(args, size, folder)


def rows_of(size: str) -> list[str]:
    """Parakeet knows no Korean, and the default for files is not that for live text."""
    if size == "parakeet":
        return ["en", "meetings", "speakers", "live-en"]
    return ["en", "ko", "meetings", "speakers"] if size == engines.DEFAULT else ROWS


def compare(args: argparse.Namespace, size: str, row: str, folder: Path) -> None:
    live, language = row.startswith("live-"), "ko" if row.endswith("ko") else "en"
    if row in ("meetings", "speakers"):
        clips = samples.meetings(args.samples / row)
    else:
        parts = samples.clips(args.samples / language)[:: args.every]
        clips = samples.live_windows(parts) if live else [samples.talk(parts)]
    files = [clip.save(folder / f"{index}.wav") for index, clip in enumerate(clips)]

    prepare(args, size, language, clips[0], folder)
    ours = (engines.ieum_live if live else engines.ieum_files)(args.ieum, size, language, files)
    report(size, row, "Ieum", clips, language, ours)
    if args.modes:
        for name, run in peers(["live"] if live else args.modes, size, language, files):
            report(size, row, name, clips, language, run, ours)


def prepare(args: argparse.Namespace, size: str, language: str, clip: Clip, folder: Path) -> None:
    """Has Ieum download and convert its models, which is not to be timed."""
    start = Clip(clip.pcm[: 3 * samples.BYTES_PER_SECOND], "")
    engines.ieum_files(args.ieum, size, language, [start.save(folder / "start.wav")])


def peers(modes: list[str], size: str, language: str, files: list[Path]) -> Iterator[tuple[str, Run]]:
    if size == engines.DEFAULT:
        yield "faster-whisper small", engines.peer("plain", "small", language, files)
    elif size != "parakeet":
        yield from ((PEERS[mode], engines.peer(mode, size, language, files)) for mode in modes)
    elif engines.PYTORCH.exists():
        yield "PyTorch", engines.pytorch(files)
    else:
        print("PyTorch is not installed, so Parakeet has no peer.", file=sys.stderr)


def memory(args: argparse.Namespace, size: str, folder: Path) -> None:
    """Ieum alone, on a talk and on the same several times over."""
    parts = samples.clips(args.samples / "en")[:: args.every]
    prepare(args, size, "en", parts[0], folder)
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
    ignored = samples.FILLERS if row == "speakers" else frozenset()
    audio = sum(clip.seconds for clip in clips)
    errors = samples.error_rate(clips, run.texts, language, ignored)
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
        above = samples.error_rate(clips, ours.texts, language, ignored) - errors
        cells += [f"{run.seconds / ours.seconds:.2f} times", f"{above:+.1f}"]
    else:
        cells += ["", ""]
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
