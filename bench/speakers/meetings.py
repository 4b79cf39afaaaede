"""Meetings whose speakers are known: real ones, and ones that are simulated from read speech."""

import csv
import itertools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from scipy.signal import butter, oaconvolve, sosfilt

RATE = 16_000
# The transcripts have four people. Other voices take their parts this often, so that all get one.
RECAST_SECONDS = 90
SHORTEST_TURN_SECONDS = 0.2
REVERBERATION_SECONDS = 0.4
ECHO_DB, NOISE_DB = -3, -25
PHONE_HZ = [300, 3400]

# Start and end in seconds, and who speaks.
Turn = tuple[float, float, str]


@dataclass(frozen=True)
class Meeting:
    audio: Path
    turns: list[Turn]

    @property
    def seconds(self) -> float:
        return soundfile.info(self.audio).duration


def read_rttm(text: str) -> list[Turn]:
    lines = [line.split() for line in text.splitlines() if line.strip()]
    return [(float(it[3]), float(it[3]) + float(it[4]), it[7]) for it in lines]


def real(folder: Path) -> list[Meeting]:
    files = sorted(folder.glob("*.rttm"))
    if not files:
        raise SystemExit(f"{folder} has no RTTM files")
    return [Meeting(file.with_suffix(".flac"), read_rttm(file.read_text())) for file in files]


def simulated(samples: Path, language: str, people: int, minutes: float, seed: int, file: Path) -> Meeting:
    """Read speech, laid out with the turns and overlaps of real meetings, in one made-up room."""
    random = np.random.default_rng([seed, people])
    tapes = voices(samples / language)
    names = [str(name) for name in random.permutation(sorted(tapes))[:people]]
    if len(names) < people:
        raise SystemExit(f"{samples / language} has fewer than {people} voices")

    dry, turns = np.zeros(int(minutes * 60 * RATE), np.float32), []
    busy_until = dict.fromkeys(names, 0.0)
    for start, end, part in script(samples / "transcripts", random):
        if start >= minutes * 60:
            break
        name = names[(part + int(start / RECAST_SECONDS)) % people]
        start, end = max(start, busy_until[name]), min(end, minutes * 60)
        if end - start < SHORTEST_TURN_SECONDS:
            continue
        busy_until[name] = end
        turns.append((start, end, name))
        place = dry[int(start * RATE) : int(end * RATE)]
        at = np.arange(len(place))
        fade = np.minimum(1, np.minimum(at, at[::-1]) / (0.01 * RATE))
        place += fade * tapes[name].take(random.integers(len(tapes[name])) + at, mode="wrap")

    heard = oaconvolve(dry, room(random))[: len(dry)]
    heard += 10 ** (NOISE_DB / 20) * random.standard_normal(len(heard), np.float32)
    soundfile.write(file, heard * (0.9 / np.abs(heard).max()), RATE, "PCM_16")
    return Meeting(file, turns)


def take_over(file: Path, seed: int) -> None:
    """Another device records the second half: through a second room, and in a telephone's band."""
    random = np.random.default_rng(seed)
    audio, _ = soundfile.read(file, dtype="float32")
    half = audio[len(audio) // 2 :]
    heard = oaconvolve(half, room(random))[: len(half)]
    heard = sosfilt(butter(4, PHONE_HZ, "bandpass", fs=RATE, output="sos"), heard)
    heard += heard.std() * 10 ** (NOISE_DB / 20) * random.standard_normal(len(heard), np.float32)
    half[:] = heard * (0.5 / np.abs(heard).max())
    soundfile.write(file, audio, RATE, "PCM_16")


def voices(folder: Path) -> dict[str, np.ndarray]:
    """Each speaker's clips end to end, at a power of 1 and without their longer pauses."""
    clips: dict[str, list[np.ndarray]] = {}
    with (folder / "manifest.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            audio, rate = soundfile.read(folder / row["file"], dtype="float32")
            assert rate == RATE and audio.ndim == 1, row["file"]
            frames = audio[: len(audio) // 160 * 160].reshape(-1, 160)
            powers = (frames**2).mean(axis=1)
            is_loud = powers > np.percentile(powers, 95) / 100
            spoken = frames[np.convolve(is_loud, np.ones(21), "same") > 0].ravel()
            clips.setdefault(row["speaker"], []).append(spoken / spoken.std())
    return {name: np.concatenate(parts) for name, parts in clips.items()}


def script(folder: Path, random: np.random.Generator) -> Iterator[tuple[float, float, int]]:
    """The turns of one transcript after another, with a number for each of its people."""
    files, offset = sorted(folder.glob("*.json")), 0.0
    for index in itertools.cycle(random.permutation(len(files))):
        turns = json.loads(files[index].read_text(encoding="utf-8"))["segments"]
        turns.sort(key=lambda turn: turn["start"])
        parts = sorted({turn["speaker"] for turn in turns})
        offset += 1 - turns[0]["start"]
        for turn in turns:
            yield offset + turn["start"], offset + turn["end"], parts.index(turn["speaker"])
        offset += max(turn["end"] for turn in turns)


def room(random: np.random.Generator) -> np.ndarray:
    """An impulse response with a power of 1: the direct sound, and an echo that dies by 60 dB."""
    length = int(REVERBERATION_SECONDS * RATE)
    response = random.standard_normal(length) * np.logspace(0, -3, length)
    response *= 10 ** (ECHO_DB / 20) / np.linalg.norm(response)
    response[0] = 1
    return (response / np.linalg.norm(response)).astype(np.float32)
