"""The audio that both engines hear, and how their text is scored."""

import csv
import json
import re
import subprocess
import wave
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz.distance import Levenshtein

BYTES_PER_SECOND = 32_000
PAUSE = bytes(BYTES_PER_SECOND // 2)
LIVE_WINDOWS = 12
# Hesitations and murmurs of assent. "Mm-hmm" and "uh-huh" are two each.
FILLERS = frozenset("ah eh er erm hm hmm huh mhm mm mmm uh uhm um".split())


@dataclass(frozen=True)
class Clip:
    """16 kHz mono 16-bit audio, and what is said in it."""

    pcm: bytes
    text: str

    @property
    def seconds(self) -> float:
        return len(self.pcm) / BYTES_PER_SECOND

    def save(self, path: Path) -> Path:
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, 16_000, 0, "NONE", ""))
            file.writeframes(self.pcm)
        return path


def clips(folder: Path) -> list[Clip]:
    with (folder / "manifest.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Clip(decode(folder / row["file"]), row["text"]) for row in rows]


def talk(parts: list[Clip]) -> Clip:
    """One after another, half a second apart."""
    return Clip(PAUSE.join(part.pcm for part in parts), " ".join(part.text for part in parts))


def live_windows(parts: list[Clip]) -> list[Clip]:
    """Clips of 5 to 10 s, spread over the speakers."""
    fitting = [part for part in parts if 5 <= part.seconds <= 10]
    count = min(LIVE_WINDOWS, len(fitting))
    return [fitting[index * len(fitting) // count] for index in range(count)]


def meetings(folder: Path) -> list[Clip]:
    """Every speaker's words count, in the order that their turns begin."""
    found = []
    for audio in sorted(folder.glob("*.flac")):
        turns = json.loads(audio.with_suffix(".json").read_text(encoding="utf-8"))["segments"]
        turns.sort(key=lambda turn: turn["start"])
        found.append(Clip(decode(audio), " ".join(turn["text"] for turn in turns)))
    return found


def decode(path: Path) -> bytes:
    command = ["ffmpeg", "-v", "error", "-i", str(path), *"-ac 1 -ar 16000 -f s16le -".split()]
    return subprocess.run(command, check=True, capture_output=True).stdout


def error_rate(
    said: list[Clip], heard: list[str], language: str, ignored: frozenset[str] = frozenset()
) -> float:
    """In percent, without case or punctuation: of words, or in Korean of characters."""
    unit = r"[^\W_]" if language == "ko" else r"[^\W_]+(?:'[^\W_]+)*"

    def units(text: str) -> list[str]:
        return [it for it in re.findall(unit, text.lower().replace("’", "'")) if it not in ignored]

    pairs = [(units(clip.text), units(text)) for clip, text in zip(said, heard, strict=True)]
    errors = sum(Levenshtein.distance(right, found) for right, found in pairs)
    return 100 * errors / sum(len(right) for right, _ in pairs)
