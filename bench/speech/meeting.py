"""Records a clip into a server of its own, as a browser would: a chunk every five seconds."""

import hashlib
import json
import os
import subprocess
import tempfile
import time
import uuid
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from samples import BYTES_PER_SECOND, Clip

CHUNK_SECONDS = 5
EMAIL = "bench@example.com"


def record(binary: Path, model: str, language: str, clip: Clip) -> tuple[list[dict], str]:
    """The timeline's rows, and the state that the meeting and its audio end in."""
    with tempfile.TemporaryDirectory() as folder:

        def command(*words: str) -> str:
            run = [binary, *words, "--data-dir", folder]
            return subprocess.check_output(run, input=f"{uuid.uuid4()}\n", text=True)

        command("user", "add", EMAIL, "--password-stdin")
        token = command("token", "create", EMAIL).split()[-1]
        serve = [binary, "serve", "--data-dir", folder, "--model", model, "--listen", "127.0.0.1:0"]
        env = {**os.environ, "IEUM_SPEAKERS": "off"}
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, env=env) as server:
            try:
                assert server.stdout
                return send(server.stdout.readline().split()[-1], token, language, clip)
            finally:
                server.terminate()


def send(origin: str, token: str, language: str, clip: Clip) -> tuple[list[dict], str]:
    opener, meeting = build_opener(ProxyHandler({})), f"{origin}/api/v1/meetings/{uuid.uuid4()}"

    def call(method: str, path: str, body: dict | bytes | None = None) -> dict:
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        request = Request(meeting + path, data, {"Authorization": f"Bearer {token}"}, method=method)
        with opener.open(request, timeout=60) as answer:
            return json.load(answer)

    capture, size = f"/captures/{uuid.uuid4()}", CHUNK_SECONDS * BYTES_PER_SECOND
    call("PUT", "", {"language": language})
    call("PUT", capture, {"device": "benchmark", "started_ms_ago": 0})
    for seq, start in enumerate(range(0, len(clip.pcm), size)):
        time.sleep(CHUNK_SECONDS)
        chunk = clip.pcm[start : start + size]
        digest = hashlib.sha256(chunk).hexdigest()
        call("PUT", f"{capture}/chunks/{seq}?start={start // 2}&sha256={digest}", chunk)
    call("POST", "/end", {})
    while call("GET", "")["state"] == "processing":
        time.sleep(1)
    time.sleep(CHUNK_SECONDS)
    ended = call("GET", "")
    return call("GET", "/timeline")["rows"], f"{ended['state']}, audio {ended['audio']}"
