"""Records clips into a server of its own, as a browser would: a chunk every five seconds."""

import contextlib
import hashlib
import json
import subprocess
import tempfile
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from samples import BYTES_PER_SECOND, Clip

CHUNK_SECONDS = 5


@dataclass(frozen=True)
class Recorded:
    rows: list[dict]
    # As the API shows it, a little after it is done.
    meeting: dict
    seconds_after_end: float


@dataclass(frozen=True)
class Server:
    command: list[str | Path]
    origin: str
    pid: int

    def record(self, language: str, clip: Clip) -> Recorded:
        """By a new person, so that several can record at once."""
        email = f"{uuid.uuid4()}@example.com"
        add = [*self.command, "user", "add", email, "--password-stdin"]
        subprocess.check_output(add, input=f"{uuid.uuid4()}\n", text=True)
        token = subprocess.check_output([*self.command, "token", "create", email], text=True).split()[-1]
        opener, meeting = build_opener(ProxyHandler({})), f"{self.origin}/api/v1/meetings/{uuid.uuid4()}"

        def call(method: str, path: str, body: dict | bytes | None = None) -> dict:
            data = json.dumps(body).encode() if isinstance(body, dict) else body
            request = Request(meeting + path, data, {"Authorization": f"Bearer {token}"}, method=method)
            with opener.open(request, timeout=60) as answer:
                return json.load(answer)

        capture, size = f"/captures/{uuid.uuid4()}", CHUNK_SECONDS * BYTES_PER_SECOND
        call("PUT", "", {"language": language})
        call("PUT", capture, {"device": "benchmark", "started_ms_ago": 0})
        began, starts = time.monotonic(), range(0, len(clip.pcm), size)
        for seq, start in enumerate(starts):
            time.sleep(max(0, began + (seq + 1) * CHUNK_SECONDS - time.monotonic()))
            chunk = clip.pcm[start : start + size]
            digest = hashlib.sha256(chunk).hexdigest()
            call("PUT", f"{capture}/chunks/{seq}?start={start // 2}&sha256={digest}", chunk)
        call("POST", f"{capture}/close", {"reason": "paused", "chunks": len(starts)})
        call("POST", "/end", {})
        ended = time.monotonic()
        while call("GET", "")["state"] == "processing":
            time.sleep(0.2)
        waited = time.monotonic() - ended
        time.sleep(CHUNK_SECONDS)
        return Recorded(call("GET", "/timeline")["rows"], call("GET", ""), waited)

    def memory_mb(self, field: str) -> float:
        """`VmRSS` for now, or `VmHWM` for the most so far. Linux only."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6


@contextlib.contextmanager
def serving(binary: Path, *options: str | Path) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        command = [binary, "--data-dir", folder, "--llm-local", "off", "--sentence-model", "off", *options]
        with subprocess.Popen([*command, "serve", "--listen", "127.0.0.1:0"], stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout
                yield Server(command, process.stdout.readline().split()[-1], process.pid)
            finally:
                process.terminate()
