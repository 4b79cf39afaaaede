"""Whether words go missing or are made up. docs/words.md has the method."""

import argparse
import json
import random
import re
import subprocess
import tempfile
import time
from array import array
from dataclasses import dataclass
from pathlib import Path

import meeting
import samples
from samples import BYTES_PER_SECOND, Clip

CHANGES = 40
PAUSE_SECONDS = (0.2, 1.5)
# A turn with more of its letters wrong than this, in percent, is not there.
MOST_ERRORS = 50
SIGN_OFF = re.compile(r"^\W*(thank you|thanks|bye|you\W*$|감사합니다)|for watching|구독", re.IGNORECASE)
HANGUL, LATIN = re.compile("[가-힣]"), re.compile("[a-zA-Z]")


@dataclass(frozen=True)
class Turn:
    clip: Clip
    language: str
    start_ms: float
    end_ms: float


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="a folder that holds en, ko and speakers")
    parser.add_argument("--ieum", type=Path, required=True, help="the binary")
    parser.add_argument("--model", help="without one, the default models")
    parts = {"languages": languages, "rooms": rooms, "read": read}
    parser.add_argument("--parts", nargs="+", default=list(parts), choices=parts)
    parser.add_argument("--languages", nargs="+", default=["auto", "ko", "en"], help="the meeting's")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--longest", type=float, default=60, help="of a turn, in seconds")
    parser.add_argument("--live", action="store_true", help="through a server, in real time")
    args = parser.parse_args()
    for part in args.parts:
        parts[part](args)


def languages(args: argparse.Namespace) -> None:
    """Korean and English in turn."""
    chance, pools = random.Random(args.seed), {}
    for language in "ko", "en":
        clips = [trimmed(clip) for clip in samples.clips(args.samples / language)]
        clips = [clip for clip in clips if clip.seconds <= args.longest]
        pools[language] = chance.sample(clips, len(clips))
    pcm, turns = b"", []
    for index in range(CHANGES + 1):
        language = ("ko", "en")[index % 2]
        clip = pools[language][index // 2 % len(pools[language])]
        start = 1000 * len(pcm) / BYTES_PER_SECOND
        turns.append(Turn(clip, language, start, start + 1000 * clip.seconds))
        pcm += clip.pcm + bytes(2 * round(chance.uniform(*PAUSE_SECONDS) * BYTES_PER_SECOND / 2))

    for chosen in args.languages:
        rows, _ = transcribe(args, Clip(pcm, ""), chosen)
        verdicts = [judge(turn, rows) for turn in turns]
        counts = {name: verdicts[1:].count(name) for name in ("right", "unclear", "translated", "lost")}
        print(f"{CHANGES} changes of language, set to {chosen}: {counts}; first turn {verdicts[0]}")


def judge(turn: Turn, rows: list[dict]) -> str:
    own = [row for row in rows if turn.start_ms <= (row["start_ms"] + row["end_ms"]) / 2 <= turn.end_ms]
    texts = [row["text"] for row in own if row["kind"] == "speech"]
    # A Korean syllable stands for about three letters.
    korean = [3 * len(HANGUL.findall(text)) > len(LATIN.findall(text)) for text in texts]
    if any(is_korean != (turn.language == "ko") for is_korean in korean):
        verdict = "translated"
    elif samples.error_rate([turn.clip], [" ".join(texts)], "ko") <= MOST_ERRORS:
        return "right"
    else:
        verdict = "unclear" if any(row.get("cause") == "unclear" for row in own) else "lost"
    print(f"  {verdict} at {turn.start_ms / 1000:.1f} s: {turn.clip.text!r} came out as {texts}")
    return verdict


def rooms(args: argparse.Namespace) -> None:
    """Real meetings from their start, with the empty room before them."""
    folder = args.samples / "speakers"
    clips, texts, made_up, voice, unclear = samples.meetings(folder), [], 0, 0, 0
    for clip, turns in zip(clips, sorted(folder.glob("*.rttm")), strict=True):
        spoken: set[int] = set()
        for line in turns.read_text().splitlines():
            start, length = (round(1000 * float(it)) for it in line.split()[3:5])
            spoken.update(range(start, start + length))
        rows, _ = transcribe(args, clip, "en")
        texts.append(text_of(rows))
        voice += len(spoken)
        for row in rows:
            during = range(row["start_ms"], row["end_ms"])
            if row.get("cause") == "unclear":
                unclear += len(during)
                print(f"  unclear in {turns.stem}: {row['start_ms']} to {row['end_ms']} ms")
            elif found := SIGN_OFF.search(row.get("text", "")):
                is_made_up = found.group().strip().lower() not in said_near(turns, row)
                made_up += is_made_up
                print(f"  {'made up' if is_made_up else 'said'} in {turns.stem}: {row}")
    errors = samples.error_rate(clips, texts, "en")
    print(
        f"rooms: {made_up} sign-offs made up, {errors:.1f}% word errors, "
        f"{unclear / 1000:.1f} s unclear of {voice / 1000:.0f} s of voice ({100 * unclear / voice:.1f}%)"
    )


def said_near(turns: Path, row: dict) -> str:
    segments = json.loads(turns.with_suffix(".json").read_text(encoding="utf-8"))["segments"]
    near = [it for it in segments if it["start"] * 1000 < row["end_ms"] and row["start_ms"] < it["end"] * 1000]
    return " ".join(it["text"] for it in near).lower()


def read(args: argparse.Namespace) -> None:
    """Clear speech, of which nothing may be unclear."""
    for language in "en", "ko":
        talk = samples.talk(samples.clips(args.samples / language))
        rows, note = transcribe(args, talk, language)
        unclear = [row for row in rows if row.get("cause") == "unclear"]
        errors = samples.error_rate([talk], [text_of(rows)], language)
        print(f"read {language}: {errors:.1f}% errors, unclear rows: {unclear}, {note}")


def transcribe(args: argparse.Namespace, clip: Clip, language: str) -> tuple[list[dict], str]:
    """The timeline's rows, and a word on how it went."""
    settings = ["--speakers", "off", *(["--model", args.model] if args.model else [])]
    if args.live:
        with meeting.serving(args.ieum, *settings) as server:
            done = server.record(language, clip)
        return done.rows, f"{done.meeting['state']}, audio {done.meeting['audio']}"
    with tempfile.TemporaryDirectory() as folder:
        file, start = clip.save(Path(folder) / "audio.wav"), time.perf_counter()
        options = [*settings, "--language", language, "--format", "json"]
        done = subprocess.run([args.ieum, "transcribe", file, *options], check=True, stdout=subprocess.PIPE)
        return json.loads(done.stdout)["rows"], f"{(time.perf_counter() - start) / clip.seconds:.4f} s/s"


def text_of(rows: list[dict]) -> str:
    return " ".join(row["text"] for row in rows if row["kind"] == "speech")


def trimmed(clip: Clip) -> Clip:
    """Without the quiet at its ends, so that a pause is as long as it is meant to be."""
    values = array("h", clip.pcm)
    loud = max(map(abs, values)) / 30
    heard = [index for index, value in enumerate(values) if abs(value) > loud]
    return Clip(values[heard[0] : heard[-1] + 1].tobytes(), clip.text)


if __name__ == "__main__":
    main()
