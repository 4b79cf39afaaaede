"""Speakers in a server: live labels, remembered voices and a long meeting. docs/speakers.md has the method."""

import argparse
import collections
import csv
import tempfile
import time
from pathlib import Path

import meetings
import numpy as np
import soundfile
from meetings import Meeting, Turn
from scipy.signal import oaconvolve
from server import CHUNK, RATE, Recording, Server, serving

SETS = ["speakers", "en-2", "en-4", "en-6", "ko-3"]
READING_SECONDS = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="holds speakers, en, ko and transcripts")
    parser.add_argument("--ieum", required=True, help="the binary")
    parser.add_argument("--voice-model", required=True, help="CAM++'s checkpoint")
    parser.add_argument("--parts", nargs="+", default=list(PARTS), choices=PARTS)
    parser.add_argument("--sets", nargs="+", default=SETS, help="for live labels")
    parser.add_argument("--minutes", type=float, default=10, help="of a meeting with live labels")
    parser.add_argument("--hours", type=float, default=4, help="of the long meeting")
    parser.add_argument("--rooms", type=int, default=2, help="how many meetings each remembered voice is in")
    parser.add_argument("--seed", type=int, default=1, help="picks voices, turns and rooms")
    args = parser.parse_args()
    args.command = [args.ieum, "--model", "tiny", "--voice-model", args.voice_model, "--max-recording", "24h"]
    with tempfile.TemporaryDirectory() as folder:
        for part in args.parts:
            PARTS[part](args, Path(folder))


def live(args: argparse.Namespace, folder: Path) -> None:
    """A row's first label against its last. A part of a split row first had the whole row's."""
    with serving(args.command) as server:
        for chosen in args.sets:
            if "-" in chosen:
                language, people = chosen.split("-")
                file = folder / "live.wav"
                held = [meetings.simulated(args.samples, language, int(people), args.minutes, args.seed, file)]
            else:
                language, held = "en", meetings.real(args.samples / chosen)
            changed, at_end, rows = map(sum, zip(*(changed_labels(server, it, language) for it in held)))
            print(f"{chosen}: of {rows} rows, {changed} end with another label than their first", end="")
            print(f" ({100 * changed / rows:.1f}%), and {at_end} change at the end", flush=True)


def changed_labels(server: Server, meeting: Meeting, language: str) -> tuple[int, int, int]:
    audio, recording = samples_of(meeting), Recording(server, language, meeting.seconds)
    first, latest = {}, []
    for start in range(0, len(audio), CHUNK):
        recording.send(audio[start : start + CHUNK])
        server.catch_up()
        latest = [row for row in recording.rows() if row["speaker"]]
        for row in latest:
            first.setdefault(row["id"], row)
    recording.end()
    recording.until_labelled()

    def differs(row: dict, earlier: list[dict]) -> bool:
        middle = (row["start_ms"] + row["end_ms"]) / 2
        was = next((it for it in earlier if it["start_ms"] <= middle <= it["end_ms"]), row)
        return was["speaker"] != row["speaker"]

    rows = recording.rows()
    return sum(differs(it, list(first.values())) for it in rows), sum(differs(it, latest) for it in rows), len(rows)


def remembered(args: argparse.Namespace, folder: Path) -> None:
    """Each voice reads in one room, and meets in others with clips that it did not read. Every other
    voice is remembered too. A second time, half of those who meet are strangers."""
    outcomes: collections.Counter[str] = collections.Counter()
    with serving(args.command) as server:
        readings = {language: split_clips(args.samples, language, folder) for language in ("en", "ko")}
        members = {name: join(server, name) for voices in readings.values() for name in voices}
        random = np.random.default_rng(args.seed)
        for seed in range(args.seed, args.seed + 2 * args.rooms):
            for language, voices in readings.items():
                strangers = list(voices)[seed // 2 % 2 :: 2] if seed % 2 else []
                for name, reading in voices.items():
                    method, body = ("DELETE", None) if name in strangers else ("PUT", in_room(reading, random))
                    server.ask(method, "/me/voice", body, members[name])
                meeting = meetings.simulated(folder, language, len(voices), 5, seed, folder / "later.wav")
                outcomes.update(f"{language}, {it}" for it in recognise(server, meeting, language, strangers))
    for outcome, count in sorted(outcomes.items()):
        print(f"{outcome}: {count}", flush=True)


def recognise(server: Server, meeting: Meeting, language: str, strangers: list[str]) -> list[str]:
    """What became of each person who spoke for 10 s, and each name that is wrong."""
    recording = Recording(server, language, meeting.seconds)
    recording.send(samples_of(meeting))
    recording.end()
    recording.until_labelled()
    rows, outcomes, found = recording.rows(), [], {}
    for speaker in sorted(recording.timeline()["speakers"], key=lambda it: it["speech_ms"]):
        own = [(it["start_ms"] / 1000, it["end_ms"] / 1000) for it in rows if it["speaker"] == speaker["id"]]
        truth = collections.Counter(seconds_of(meeting.turns, own)).most_common(1)[0][0] if own else None
        name = speaker["name"] or (speaker["suggestion"] or {}).get("name")
        how = "named" if speaker["name"] else "suggested"
        if name and name == truth:
            found[name] = how
        elif name:
            outcomes.append(f"{how} wrongly")
    for name, seconds in seconds_of(meeting.turns, [(0, meeting.seconds)]).items():
        if seconds >= 10:
            outcomes.append("strangers" if name in strangers else f"members {found.get(name, 'missed')}")
    return outcomes


def seconds_of(turns: list[Turn], within: list[tuple[float, float]]) -> dict[str, float]:
    seconds: dict[str, float] = collections.defaultdict(float)
    for start, end, name in turns:
        seconds[name] += sum(max(0, min(end, to) - max(start, since)) for since, to in within)
    return seconds


def split_clips(samples: Path, language: str, folder: Path) -> dict[str, np.ndarray]:
    """Gives each voice's first clips to read, and makes `folder` a set of samples with the others."""
    (folder / language).mkdir()
    if not (folder / "transcripts").exists():
        (folder / "transcripts").symlink_to((samples / "transcripts").resolve())
    readings, others = collections.defaultdict(lambda: np.zeros(0, np.float32)), ["file\tspeaker"]
    with (samples / language / "manifest.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            clip, name = (samples / language / row["file"]).resolve(), row["speaker"]
            if len(readings[name]) < READING_SECONDS * RATE:
                readings[name] = np.append(readings[name], soundfile.read(clip, dtype="float32")[0])
            else:
                others.append(f"{clip}\t{name}")
    (folder / language / "manifest.tsv").write_text("\n".join(others), encoding="utf-8")
    return {name: audio[: READING_SECONDS * RATE] for name, audio in readings.items()}


def in_room(audio: np.ndarray, random: np.random.Generator) -> bytes:
    """A smaller and quieter room than the meetings', as at one's own desk."""
    heard = oaconvolve(audio, meetings.room(random)[::3])[: len(audio)]
    heard += heard.std() / 50 * random.standard_normal(len(heard))
    return (heard * (20_000 / np.abs(heard).max())).astype("<i2").tobytes()


def join(server: Server, name: str) -> str:
    workspace, token = server.ask("GET", "/me")["workspaces"][0]["id"], server.add_person(name)
    invitation = server.ask("POST", f"/workspaces/{workspace}/invitations", {})
    server.ask("POST", "/invitations/accept", {"token": invitation["token"]}, token)
    return token


def long(args: argparse.Namespace, folder: Path) -> None:
    """An hour of six people, over and over. The server has caught up when the last 10 s come."""
    hour = samples_of(meetings.simulated(args.samples, "en", 6, 60, args.seed, folder / "long.wav"))
    audio = np.resize(hour, int(args.hours * len(hour)))
    with serving([*args.command, "--speakers", "off"]) as server:
        Recording(server, "en", len(audio) / RATE).send(audio)
        server.catch_up()
        without = server.peak_mb()
    with serving(args.command) as server:
        recording = Recording(server, "en", len(audio) / RATE)
        recording.send(audio[: -2 * CHUNK])
        server.catch_up()
        recording.send(audio[-2 * CHUNK :])
        recording.end()
        last_text = time.monotonic()
        while server.is_transcribing():
            last_text = time.monotonic()
            time.sleep(0.02)
        recording.until_labelled()
        print(f"{args.hours:g} h: labels are final {time.monotonic() - last_text:.1f} s after the last text,", end="")
        print(f" with {len(recording.timeline()['speakers'])} speakers of 6;", end="")
        print(f" {server.peak_mb():.0f} MB at most, and {without:.0f} MB without speakers", flush=True)


def samples_of(meeting: Meeting) -> np.ndarray:
    return soundfile.read(meeting.audio, dtype="int16")[0]


PARTS = {"live": live, "remembered": remembered, "long": long}

if __name__ == "__main__":
    main()
