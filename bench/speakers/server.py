"""An Ieum server on loopback with one account, and a recorder that feeds it faster than real time."""

import contextlib
import hashlib
import json
import re
import socket
import sqlite3
import subprocess
import tempfile
import time
import urllib.request
import uuid
from collections.abc import Iterator
from pathlib import Path

import numpy as np

RATE = 16_000
CHUNK = 5 * RATE


class Server:
    def __init__(self, command: list[str], folder: Path) -> None:
        self.command, self.folder = [*command, "--data-dir", str(folder), "--llm-local", "off"], folder
        if "--sentence-model" not in command:
            self.command += ["--sentence-model", "off"]
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = f"127.0.0.1:{free.getsockname()[1]}"
        self.url, self.token = f"http://{address}/api/v1", self.add_person("owner")
        self.process = subprocess.Popen([*self.command, "serve", "--listen", address], stdout=subprocess.PIPE)
        assert self.process.stdout and b"listening" in self.process.stdout.readline()

    def add_person(self, name: str) -> str:
        """Returns their token."""
        email = f"{name}@example.com"
        add = [*self.command, "user", "add", email, "--password-stdin"]
        subprocess.run(add, input=b"long enough\n", check=True, capture_output=True)
        return subprocess.check_output([*self.command, "token", "create", email], text=True).strip()

    def ask(self, method: str, path: str, body: dict | bytes | None = None, token: str = "") -> dict:
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        headers = {"Authorization": f"Bearer {token or self.token}"}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(urllib.request.Request(self.url + path, data, headers, method=method)) as answer:
            return json.loads(answer.read() or "{}")

    def catch_up(self) -> None:
        """Waits for the work that it would have done before a real recorder's next chunk."""
        # Speech that waits for more audio is not due, and labels that are put off are.
        while self.has_job(f"due_at <= {time.time() * 1000} OR task = 'label_speakers'"):
            time.sleep(0.02)

    def is_transcribing(self) -> bool:
        return self.has_job("task LIKE 'transcribe %'")

    def has_job(self, condition: str) -> bool:
        with contextlib.closing(sqlite3.connect(f"file:{self.folder}/ieum.db?mode=ro", uri=True)) as database:
            return database.execute(f"SELECT count(*) FROM jobs WHERE {condition}").fetchone()[0] > 0

    def peak_mb(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024 / 1e6


class Recording:
    def __init__(self, server: Server, language: str, seconds: float) -> None:
        self.server, self.path = server, f"/meetings/{uuid.uuid4()}"
        self.capture, self.chunks, self.samples = f"{self.path}/captures/{uuid.uuid4()}", 0, 0
        server.ask("PUT", self.path, {"language": language})
        server.ask("PUT", self.capture, {"device": "bench", "started_ms_ago": seconds * 1000})

    def send(self, audio: np.ndarray) -> None:
        for start in range(0, len(audio), CHUNK):
            data = audio[start : start + CHUNK].astype("<i2").tobytes()
            query = f"start={self.samples}&sha256={hashlib.sha256(data).hexdigest()}"
            self.server.ask("PUT", f"{self.capture}/chunks/{self.chunks}?{query}", data)
            self.chunks, self.samples = self.chunks + 1, self.samples + len(data) // 2

    def end(self) -> None:
        self.server.ask("POST", f"{self.capture}/close", {"reason": "paused", "chunks": self.chunks})
        self.server.ask("POST", f"{self.path}/end", {})

    def until_labelled(self) -> None:
        while (state := self.server.ask("GET", self.path)["labelling"]) == "pending":
            time.sleep(0.05)
        assert state != "no_model", "the voiceprint model is missing"

    def timeline(self) -> dict:
        return self.server.ask("GET", f"{self.path}/timeline")

    def rows(self) -> list[dict]:
        return [row for row in self.timeline()["rows"] if row["kind"] == "speech"]


@contextlib.contextmanager
def serving(command: list[str]) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(command, Path(folder))
        try:
            yield server
        finally:
            server.process.terminate()
            server.process.wait()
