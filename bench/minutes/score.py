"""Scores the built-in minutes against people's, beside two baselines of the same length.

    cargo build -p ieum-minutes --example excerpts
    pip install -r bench/minutes/requirements.txt
    python bench/minutes/score.py FOLDER [--show]

FOLDER holds one JSON file a meeting: `segments` (each with `start` and `end` in seconds,
`speaker` and `text`), `speakers` (a name for each `speaker`), and the reference as lists of sentences
in `summary`, `decisions` and `actions`.
"""

import argparse
import json
import re
import subprocess
from pathlib import Path
from statistics import mean

from rouge_score.rouge_scorer import RougeScorer
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

SECTIONS = ["summary", "decisions", "actions"]
SCOPES = {"all sections": SECTIONS, "summary alone": ["summary"]}
FOUR_HOURS_MS = 4 * 3600 * 1000
SCORER = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--program", default="target/debug/examples/excerpts")
    parser.add_argument("--show", action="store_true", help="print the minutes, to judge them")
    options = parser.parse_args()

    files = {path.stem: json.loads(path.read_text()) for path in sorted(options.folder.glob("*.json"))}
    meetings = {name: file for name, file in files.items() if "summary" in file}
    if not meetings:
        parser.error(f"no meeting with a summary in {options.folder}")

    results = {scope: {} for scope in SCOPES}
    for name, meeting in meetings.items():
        minutes = run(options.program, rows_of(meeting), speakers_of(meeting))["minutes"]
        if options.show:
            show(name, meeting, minutes)
        transcript = " ".join(segment["text"] for segment in meeting["segments"])
        ranked = text_rank(transcript)
        for scope, sections in SCOPES.items():
            reference = " ".join(line for section in sections for line in meeting[section])
            ours = " ".join(item["text"] for section in sections for item in minutes[section])
            length = len(ours.split())
            texts = [ours, first_words(transcript, length), first_words(ranked, length)]
            results[scope][name] = [length, *(f for text in texts for f in rouge(reference, text))]

    for scope, table in results.items():
        print(f"\n{scope}: words, then ROUGE-1 and ROUGE-2 F1 for Ieum, the opening and TextRank")
        table["mean"] = [mean(column) for column in zip(*table.values())]
        for name, (length, *scores) in table.items():
            print(f"{name:10} {length:5.0f}", *(f"{100 * score:6.1f}" for score in scores))

    rows = four_hours(meetings.values())
    elapsed_ms = run(options.program, rows, speakers_of(next(iter(meetings.values()))))["elapsed_ms"]
    print(f"\nfour hours, {len(rows)} rows: {elapsed_ms} ms")


def run(program, rows, speakers):
    meeting = json.dumps({"rows": rows, "speakers": speakers})
    return json.loads(subprocess.check_output([program], input=meeting, text=True))


def speaker_id(meeting, speaker):
    return f"speaker-{list(meeting['speakers']).index(speaker) + 1}"


def speakers_of(meeting):
    return [
        {"id": speaker_id(meeting, speaker), "name": name, "speech_ms": 0}
        for speaker, name in meeting["speakers"].items()
    ]


def rows_of(meeting, offset_ms=0):
    return [
        {
            "id": f"{offset_ms}-{index}",
            "kind": "speech",
            "start_ms": offset_ms + round(segment["start"] * 1000),
            "end_ms": offset_ms + round(segment["end"] * 1000),
            "text": segment["text"],
            "speaker": speaker_id(meeting, segment["speaker"]),
        }
        for index, segment in enumerate(meeting["segments"])
    ]


def four_hours(meetings):
    """The meetings end to end, over and over."""
    rows = []
    while not rows or rows[-1]["end_ms"] < FOUR_HOURS_MS:
        for meeting in meetings:
            rows += rows_of(meeting, rows[-1]["end_ms"] if rows else 0)
    return [row for row in rows if row["start_ms"] < FOUR_HOURS_MS]


class Tokenizer:
    """Stands in for sumy's own, which needs a download."""

    def to_sentences(self, text):
        return re.split(r"(?<=[.?!])\s+", text)

    def to_words(self, sentence):
        return re.findall(r"[A-Za-z][A-Za-z'-]*", sentence)


def text_rank(transcript):
    """Every sentence, best first."""
    summarizer = TextRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    ratings = summarizer.rate_sentences(PlaintextParser(transcript, Tokenizer()).document)
    return " ".join(str(sentence) for sentence in sorted(ratings, key=ratings.get, reverse=True))


def first_words(text, count):
    return " ".join(text.split()[:count])


def rouge(reference, text):
    return [score.fmeasure for score in SCORER.score(reference, text).values()]


def show(name, meeting, minutes):
    print(f"\n{name} title: {minutes.get('title')}")
    for section in SECTIONS:
        print(f"\n{name} {section}")
        for line in meeting[section]:
            print("  reference:", line)
        for item in minutes[section]:
            print("  -", item["text"], *(f"[{item[key]}]" for key in ["owner", "due"] if key in item))


if __name__ == "__main__":
    main()
