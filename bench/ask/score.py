"""How often a question finds a right passage, through a real server. docs/asking.md has the method."""

import argparse
import hashlib
import json
import math
import re
import sys
import time
import urllib.error
import urllib.parse
import uuid
from collections import Counter
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "speakers"))
from server import Server, serving

FIRST = 5
# Plain BM25 ranks runs of rows that are as long as Ieum's longest passages.
WINDOW_BYTES = 660

# A meeting's id and some of its rows.
Found = tuple[str, list[str]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="a folder that holds transcripts and meetings")
    parser.add_argument("--ieum", required=True, help="the binary")
    parser.add_argument("--sets", nargs="+", default=["questions"], choices=["questions", "tuning"])
    parser.add_argument("--sentence-model", default="auto", help="off measures words alone")
    parser.add_argument("--misses", action="store_true", help="list the questions that were missed")
    args = parser.parse_args()

    # Nothing here is spoken, so the speech queue and its models are left out.
    options = ["--sentence-model", args.sentence_model, "--queues", "minutes,housekeeping,imports"]
    with serving([args.ieum, *options]) as server:
        meetings = Meetings(server, transcripts(args.samples))
        methods = {
            "POST /ask": lambda question: [(it["meeting_id"], it["rows"]) for it in ask(server, question)["passages"]],
            "plain BM25": Bm25(meetings).search,
            "GET /search": lambda question: search(server, question),
        }
        for name in args.sets:
            print(f"\n{name}: a right passage in the first {FIRST}, in {len(meetings.ids)} meetings")
            questions = json.loads((HERE / f"{name}.json").read_text())
            for method, find in methods.items():
                report(method, find, questions, meetings, args.misses and method == "POST /ask")
        unrelated = (HERE / "unrelated.txt").read_text().splitlines()
        empty = sum(not ask(server, question)["passages"] for question in unrelated)
        print(f"\n{empty} of {len(unrelated)} unrelated questions found no passage")
        print(f"the server's memory at its peak: {server.peak_mb():.0f} MB")


def transcripts(samples: Path) -> dict[str, str]:
    """Each as WebVTT, by name."""
    files = {path.stem: path.read_text() for path in sorted((HERE / "meetings").glob("*.vtt"))}
    for path in sorted([*samples.glob("transcripts/*.json"), *samples.glob("meetings/[A-Z]*.json")]):
        meeting = json.loads(path.read_text())
        cues = (
            f"{clock(it['start'])} --> {clock(it['end'])}\n<v {meeting['speakers'][it['speaker']]}>{it['text']}"
            for it in meeting["segments"]
        )
        files[path.stem] = "\n\n".join(["WEBVTT", *cues]) + "\n"
    return files


def clock(seconds: float) -> str:
    return f"{seconds // 3600:02.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60:06.3f}"


class Meetings:
    """Imported with no titles, and wholly indexed."""

    def __init__(self, server: Server, files: dict[str, str]) -> None:
        self.ids = {name: str(uuid.uuid5(uuid.NAMESPACE_URL, name)) for name in files}
        self.languages = {name: "ko" if re.search("[가-힣]", text) else "en" for name, text in files.items()}
        for name, text in files.items():
            import_file(server, f"/meetings/{self.ids[name]}", text.encode())
        while server.has_job("true") or is_preparing(ask(server, "ready")):
            time.sleep(1)
        self.rows = {
            meeting: {row["id"]: row for row in server.ask("GET", f"/meetings/{meeting}/timeline")["rows"]}
            for meeting in self.ids.values()
        }

    def is_right(self, found: Found, answers: list[dict]) -> bool:
        meeting, ids = found
        rows = [self.rows[meeting][row] for row in ids]
        spans = [(it["from"] * 1000, it["to"] * 1000) for it in answers if self.ids[it["meeting"]] == meeting]
        return any(row["start_ms"] < end and start < row["end_ms"] for row in rows for start, end in spans)


def import_file(server: Server, meeting: str, file: bytes) -> None:
    server.ask("PUT", meeting, {"backlog": True})
    size = server.ask("PUT", f"{meeting}/import", {"name": "talk.vtt", "bytes": len(file)})["part_bytes"]
    for index, start in enumerate(range(0, len(file), size)):
        part = file[start : start + size]
        server.ask("PUT", f"{meeting}/import/parts/{index}?sha256={hashlib.sha256(part).hexdigest()}", part)
    server.ask("POST", f"{meeting}/import/complete", {})


def is_preparing(asked: dict) -> bool:
    assert asked["meaning"] != "unavailable", "the sentence model cannot be had"
    return asked["indexing"] > 0 or asked["meaning"] in ("loading", "downloading")


def ask(server: Server, question: str) -> dict:
    try:
        return server.ask("POST", "/ask", {"question": question})
    except urllib.error.HTTPError as refusal:
        if refusal.code != 429:
            raise
        time.sleep(int(refusal.headers["retry-after"]))
        return ask(server, question)


def search(server: Server, question: str) -> list[Found]:
    hits = server.ask("GET", f"/search?q={urllib.parse.quote(question)}")["hits"]
    return [(hit["meeting_id"], [hit["row_id"]]) for hit in hits if hit["row_id"]]


class Bm25:
    """With k1 = 1.2 and b = 0.75, on words in lower case."""

    def __init__(self, meetings: Meetings) -> None:
        self.windows: list[tuple[Found, Counter]] = []
        for meeting, rows in meetings.rows.items():
            size = WINDOW_BYTES
            for row in (row for row in rows.values() if row["kind"] == "speech"):
                if size >= WINDOW_BYTES:
                    self.windows.append(((meeting, []), Counter()))
                    size = 0
                (_, ids), counts = self.windows[-1]
                ids.append(row["id"])
                counts.update(words(row["text"]))
                size += len(row["text"].encode())
        self.having = Counter(word for _, counts in self.windows for word in counts)
        self.usual = sum(counts.total() for _, counts in self.windows) / len(self.windows)

    def search(self, question: str) -> list[Found]:
        scored = [(self.score(words(question), counts), found) for found, counts in self.windows]
        return [found for score, found in sorted(scored, reverse=True) if score > 0]

    def score(self, wanted: list[str], counts: Counter) -> float:
        damping = 1.2 * (0.25 + 0.75 * counts.total() / self.usual)
        rarities = (math.log((len(self.windows) + 1) / (self.having[word] + 0.5)) for word in wanted)
        return sum(rarity * counts[word] / (counts[word] + damping) for word, rarity in zip(wanted, rarities))


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def report(
    method: str, find: Callable[[str], list[Found]], questions: list[dict], meetings: Meetings, misses: bool
) -> None:
    results: dict[str, list[bool]] = {"all": [], "same language": [], "other language": []}
    for question in questions:
        found = find(question["question"])[:FIRST]
        is_right = any(meetings.is_right(it, question["answers"]) for it in found)
        is_same = any(meetings.languages[it["meeting"]] == question["language"] for it in question["answers"])
        results["all"].append(is_right)
        results["same language" if is_same else "other language"].append(is_right)
        if misses and not is_right:
            print(f"  missed, with {len(found)} passages: {question['question']}")
    shares = (f"{name} {sum(it)}/{len(it)} ({sum(it) / len(it):.0%})" for name, it in results.items())
    print(f"{method:12}", ", ".join(shares), flush=True)


if __name__ == "__main__":
    main()
