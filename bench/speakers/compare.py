"""Who spoke when, by Ieum and by sherpa-onnx on the same models. docs/speakers.md has the method."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import meetings
import peer_models
from meetings import Meeting, Turn
from pyannote.core import Annotation, Segment, Timeline
from pyannote.metrics.diarization import DiarizationErrorRate

# A simulated set is named for its language and its number of people, and whether the device changes.
SETS = ["speakers", "meetings", "en-1", "en-2", "en-4", "en-6", "ko-3", "en-4-takeover"]
# On each side of a border of the reference, this much is not scored, as in NIST's `md-eval -c 0.25`.
COLLAR_SECONDS = 0.25
PARTS = ["missed detection", "false alarm", "confusion"]


@dataclass(frozen=True)
class Run:
    output: str
    core_seconds: float
    peak_mb: float


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="holds speakers, meetings, en, ko and transcripts")
    parser.add_argument("--ieum", type=Path, required=True, help="the binary")
    parser.add_argument("--voice-model", type=Path, required=True, help="CAM++'s checkpoint")
    parser.add_argument("--sets", nargs="+", default=SETS, help="also others, such as ko-2")
    parser.add_argument("--minutes", type=float, default=60, help="of a simulated meeting")
    parser.add_argument("--seed", type=int, default=1, help="picks its voices, turns and room")
    parser.add_argument("--collar", type=float, default=COLLAR_SECONDS, help="seconds on each side of a border")
    parser.add_argument("--thresholds", nargs="*", default=["0.7"], help="the peer's; none leaves it out")
    parser.add_argument("--models", nargs="*", default=["base"], help="whose rows are scored; none for no text")
    args = parser.parse_args()

    print("| audio | engine | errors, % | missed | false | confused | people | core-s/s | MB |")
    print("| --- " * 9 + "|")
    with tempfile.TemporaryDirectory() as name:
        for chosen in args.sets:
            compare(args, chosen, Path(name))


def compare(args: argparse.Namespace, chosen: str, folder: Path) -> None:
    if "-" in chosen:
        language, people, *changes = chosen.split("-")
        file = folder / "simulated.wav"
        held = [meetings.simulated(args.samples, language, int(people), args.minutes, args.seed, file)]
        if changes == ["takeover"]:
            meetings.take_over(file, args.seed)
        elif changes:
            sys.exit(f"there is no set {chosen}")
    else:
        language, held = "en", meetings.real(args.samples / chosen)
    title = f"{chosen}, {sum(meeting.seconds for meeting in held) / 60:.1f} min"
    # pyannote.metrics wants both sides together.
    collar = 2 * args.collar

    def ieum(meeting: Meeting, *options: str) -> Run:
        voices = ["--speakers", "on", "--voice-model", args.voice_model]
        return run(args.ieum, "transcribe", meeting.audio, *voices, *options)

    report(title, "Ieum", held, collar, lambda meeting: ieum(meeting, "--format", "rttm"))
    for threshold in args.thresholds:
        segmentation = peer_models.segmentation(cached_segmentation(), folder / "segmentation.onnx")
        voiceprints = peer_models.voiceprints(args.voice_model, folder / "voiceprints.onnx")
        peer = [sys.executable, Path(__file__).with_name("peer.py"), segmentation, voiceprints, threshold]
        report(title, f"sherpa-onnx at {threshold}", held, collar, lambda meeting: run(*peer, meeting.audio))
    for model in args.models:
        options = ["--format", "json", "--model", model, "--language", language]
        times = [misnamed(it, json.loads(ieum(it, *options).output)["rows"], collar) for it in held]
        wrong, whole = map(sum, zip(*times))
        print(f"| {title} | Ieum's rows, with `{model}` | | | | {100 * wrong / whole:.1f} | | | |", flush=True)


def report(title: str, engine: str, held: list[Meeting], collar: float, diarize: Callable[[Meeting], Run]) -> None:
    metric, runs, counts = DiarizationErrorRate(collar=collar), [], []
    for meeting in held:
        runs.append(diarize(meeting))
        right, found = annotation(meeting.turns), annotation(meetings.read_rttm(runs[-1].output))
        metric(right, found, uem=Timeline([Segment(0, meeting.seconds)]))
        counts.append(f"{len(found.labels())} of {len(right.labels())}")
    errors = [abs(metric), *(metric[part] / metric["total"] for part in PARTS)]
    cost = sum(it.core_seconds for it in runs) / sum(meeting.seconds for meeting in held)
    cells = [title, engine, *(f"{100 * it:.1f}" for it in errors), ", ".join(counts)]
    print(f"| {' | '.join(cells)} | {cost:.3f} | {max(it.peak_mb for it in runs):.0f} |", flush=True)


def misnamed(meeting: Meeting, rows: list[dict], collar: float) -> tuple[float, float]:
    """Of the seconds with a row and just one speaker: those whose row names another, and all."""
    spoken = [row for row in rows if row["kind"] == "speech"]
    found = annotation([(it["start_ms"] / 1000, it["end_ms"] / 1000, str(it.get("speaker"))) for it in spoken])
    metric = DiarizationErrorRate(collar=collar, skip_overlap=True)
    parts = metric(annotation(meeting.turns), found, uem=Timeline([Segment(0, meeting.seconds)]), detailed=True)
    return parts["confusion"], parts["confusion"] + parts["correct"]


def annotation(turns: list[Turn]) -> Annotation:
    result = Annotation()
    for track, (start, end, speaker) in enumerate(turns):
        result[Segment(start, end), track] = speaker
    return result.support()


def cached_segmentation() -> Path:
    """Ieum has run by now, and has downloaded it."""
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "ieum/models"
    return max(cache.glob("*pyannote-segmentation*.onnx"), key=lambda file: file.stat().st_mtime)


def run(*command: str | Path) -> Run:
    """Through GNU time, since a child of this process would start with its peak memory."""
    with tempfile.NamedTemporaryFile("r") as usage:
        timed = ["time", "-f", "%U %S %M", "-o", usage.name, *command]
        done = subprocess.run(timed, capture_output=True, text=True)
        # Without its model, Ieum would warn and name nobody.
        if done.returncode or "not told apart" in done.stderr:
            sys.exit(f"{command[0]} failed:\n{done.stderr}")
        user, system, peak_kb = map(float, usage.read().split())
        return Run(done.stdout, user + system, peak_kb * 1024 / 1e6)


if __name__ == "__main__":
    main()
