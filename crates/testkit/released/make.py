#!/usr/bin/env python3
"""Has a released `ieum` write the data in this folder. See README.md.

Usage: make.py PATH_OF_IEUM URL_OF_AN_EMPTY_POSTGRES_DATABASE
"""

import contextlib
import hashlib
import http.server
import json
import os
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import time
import urllib.error
import urllib.request
import uuid
from pathlib import Path

HERE = Path(__file__).parent
PASSWORD = "an old password"
PART_BYTES = 960_000


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def say(text):
    """A sentence and a pause, as 16 kHz PCM."""
    wav = run("espeak-ng", "-v", "en-us", "-s", "150", "-z", "--stdout", text)
    convert = "ffmpeg -v error -i - -af apad=pad_dur=1.5 -ar 16000 -f s16le -"
    return run(*convert.split(), input=wav)


def wav(pcm):
    form = struct.pack("<IHHIIHH", 16, 1, 1, 16000, 32000, 2, 16)
    size, data_size = struct.pack("<I", 36 + len(pcm)), struct.pack("<I", len(pcm))
    return b"RIFF" + size + b"WAVEfmt " + form + b"data" + data_size + pcm


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def until(condition):
    for _ in range(1200):
        with contextlib.suppress(urllib.error.URLError):
            if condition():
                return
        time.sleep(0.25)
    raise TimeoutError


class RefusingSpeechService(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["content-length"]))
        self.send_error(400)


class Installation:
    def __init__(self, binary, folder, settings):
        self.command = [binary, "--data-dir", folder / "data", "--model", "tiny", *settings]
        self.tokens, self.meetings, self.captures = {}, {}, {}

    def ieum(self, *arguments, **options):
        return run(*self.command, *arguments, **options).decode().strip()

    @contextlib.contextmanager
    def serving(self, *settings):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.address = f"127.0.0.1:{free.getsockname()[1]}"
        server = subprocess.Popen([*self.command, "serve", "--listen", self.address, *settings], env=os.environ | {"IEUM_LLM_LOCAL": "off"})
        try:
            until(lambda: urllib.request.urlopen(f"http://{self.address}/healthz"))
            yield
        finally:
            server.terminate()
            server.wait()

    def send(self, method, path, body=None, person="owner"):
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        headers = {"authorization": f"Bearer {self.tokens[person]}"}
        request = urllib.request.Request(f"http://{self.address}{path}", data, headers, method=method)
        with urllib.request.urlopen(request) as response:
            content = response.read()
            return json.loads(content) if "json" in response.headers.get_content_type() else content

    def create(self, name, person="owner", **fields):
        meeting = self.meetings[name] = f"/api/v1/meetings/{uuid.uuid4()}"
        self.send("PUT", meeting, {"title": f"회의 {name}", "language": "en", **fields}, person)
        return meeting

    def record(self, name, chunks, person="owner", **fields):
        meeting = self.create(name, person, **fields)
        self.captures[name] = f"{meeting}/captures/{uuid.uuid4()}"
        self.send("PUT", self.captures[name], {"device": "laptop", "started_ms_ago": 8000}, person)
        for seq in range(chunks):
            self.upload(name, seq, person)
        return meeting

    def upload(self, name, seq, person="owner"):
        query = f"start={sum(map(len, CHUNKS[:seq])) // 2}&sha256={sha256(CHUNKS[seq])}"
        self.send("PUT", f"{self.captures[name]}/chunks/{seq}?{query}", CHUNKS[seq], person)

    def pause(self, name, chunks, person="owner"):
        figures = {"chunks": chunks, "end": sum(map(len, CHUNKS[:chunks])) // 2}
        self.send("POST", f"{self.captures[name]}/close", {"reason": "paused", **figures}, person)

    def end(self, name):
        self.pause(name, len(CHUNKS))
        self.send("POST", f"{self.meetings[name]}/end", {})

    def finish(self, name, state, audio):
        meeting = self.record(name, len(CHUNKS))
        self.end(name)
        until(lambda: [self.send("GET", meeting)[it] for it in ("state", "audio")] == [state, audio])
        return meeting

    def wait_for_text(self, meeting, person="owner"):
        rows = lambda: self.send("GET", f"{meeting}/timeline", person=person)["rows"]
        until(lambda: any(row["kind"] == "speech" for row in rows()))

    def edit_minutes(self, meeting):
        minutes = self.send("GET", f"{meeting}/minutes")
        minutes["decisions"] = [{"text": "The office opens on Friday, at nine.", "rows": ["speech-1"]}]
        action = {"text": "보고서 보내기", "rows": ["speech-2"], "owner": "Mina", "done": True}
        self.send("PUT", f"{meeting}/minutes", {**minutes, "actions": [action], "base_revision": 1})

    def begin_import(self, name, file_name, file, index):
        meeting, part = self.create(name, backlog=True), file[index * PART_BYTES :]
        self.send("PUT", f"{meeting}/import", {"name": file_name, "bytes": len(file)})
        self.send("PUT", f"{meeting}/import/parts/{index}?sha256={sha256(part)}", part)
        return meeting

    def answer(self, path, person="owner"):
        try:
            status, body = 200, self.send("GET", path, person=person)
        except urllib.error.HTTPError as refusal:
            status, body = refusal.status, {"code": json.load(refusal)["code"]}
        content = {"sha256": sha256(body)} if isinstance(body, bytes) else {"json": body}
        return {"person": person, "path": path, "status": status, **content}


def write_data(it, speech_url):
    it.ieum("user", "add", "owner@example.com", "--password-stdin", input=PASSWORD.encode())
    it.tokens["owner"] = it.ieum("token", "create", "owner@example.com")
    with it.serving("--speech-url", speech_url, "--speech-api", "openai"):
        it.finish("failed", "failed", "kept")

    with it.serving():
        workspace = "/api/v1/workspaces/" + it.send("GET", it.meetings["failed"])["workspace_id"]
        invitation = it.send("POST", f"{workspace}/invitations", {"name": "A colleague"})["token"]
        account = {"email": "colleague@example.com", "password": PASSWORD, "token": invitation}
        it.send("POST", "/api/v1/invitations/sign-up", account)
        it.tokens["colleague"] = it.ieum("token", "create", account["email"])

        it.finish("audio_deleted", "done", "deleted")
        it.send("PATCH", workspace, {"keep_audio_days": 30, "vocabulary": ["Mina"]})
        edited = it.finish("edited", "done", "kept")
        it.send("PATCH", f"{edited}/rows/speech-2", {"text": "Mina will send the quarterly report."})
        it.send("PUT", f"{edited}/notes/{uuid.uuid4()}", {"text": "주차장 확인", "noted_ms_ago": 4000})
        it.edit_minutes(edited)
        share = it.send("POST", f"{edited}/shares", {"name": "For a guest"})["token"]
        it.edit_minutes(it.finish("transcribing_again", "done", "kept"))
        it.finish("deleted", "done", "kept")

        paused = it.record("paused", 1, "colleague", private=True)
        it.pause("paused", 1, "colleague")
        it.wait_for_text(paused, "colleague")
        it.wait_for_text(it.record("half_transcribed", 1))

    with it.serving("--workers", "off"):
        it.upload("half_transcribed", 1)
        it.end("half_transcribed")
        it.send("POST", f"{it.meetings['transcribing_again']}/transcribe", {"language": "en"})
        it.send("DELETE", it.meetings["deleted"])
        # Its first part, which is not sent, holds only the header and silence.
        it.begin_import("import_uploading", "long.wav", wav(bytes(PART_BYTES - 44) + CHUNKS[0]), 1)
        decoding = it.begin_import("import_decoding", "short.wav", wav(CHUNKS[0]), 0)
        it.send("POST", f"{decoding}/import/complete", {})

        paths = ["/api/v1/me", "/api/v1/meetings", workspace, f"{workspace}/members"]
        paths += [f"/api/v1/search?q={words}" for words in ("quarterly", "%EC%A3%BC%EC%B0%A8")]
        answers = [it.answer(path) for path in [*paths, f"{edited}/shares", paused]]
        for name, meeting in it.meetings.items():
            person = "colleague" if name == "paused" else "owner"
            for part in ("", "/timeline", "/minutes", "/minutes/revisions", "/notes", "/audio"):
                answers.append(it.answer(meeting + part, person))
    now = int(time.time() * 1000)
    return {"now": now, "tokens": it.tokens, "share": share, "meetings": it.meetings, "answers": answers}


def save(name, facts, audio):
    """Keeps each distinct object once. Its key holds its SHA-256."""
    objects = sorted(audio.glob("*/*"))
    for path in objects:
        shutil.copyfile(path, HERE / "objects" / sha256(path.read_bytes()))
    facts["objects"] = [str(path.relative_to(audio)) for path in objects]
    (HERE / f"{name}.json").write_text(json.dumps(facts, indent=1, ensure_ascii=False) + "\n")


CHUNKS = [say("We decided to open the new office on Friday."), say("I will send the report.")]

if __name__ == "__main__":
    binary, postgres_url = sys.argv[1:]
    service = http.server.HTTPServer(("127.0.0.1", 0), RefusingSpeechService)
    threading.Thread(target=service.serve_forever, daemon=True).start()
    speech_url = f"http://127.0.0.1:{service.server_port}/v1"
    shutil.rmtree(HERE / "objects", ignore_errors=True)
    (HERE / "objects").mkdir()

    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(binary, Path(folder), [])
        facts = write_data(installation, speech_url)
        installation.ieum("backup", f"{folder}/backup")
        shutil.copyfile(f"{folder}/backup/ieum.db", HERE / "sqlite.db")
        save("sqlite", facts, Path(folder, "data/audio"))

    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(binary, Path(folder), ["--database-url", postgres_url])
        save("postgres", write_data(installation, speech_url), Path(folder, "data/audio"))
        dump = run("pg_dump", "--inserts", "--no-owner", "--no-privileges", postgres_url).decode()
        # Without comments, psql's own commands, and settings that only some versions have.
        lines = [it for it in dump.splitlines() if it and not it.startswith(("--", "\\", "SET "))]
        (HERE / "postgres.sql").write_text("\n".join(lines) + "\n")
