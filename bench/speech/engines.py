"""Runs either engine on some files, and measures it. Linux only."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
import uuid
import wave
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import peer_model

PEER_MODELS = Path(sys.prefix) / "models"
# scripts/setup.sh installs it beside this environment.
PYTORCH = Path(sys.prefix).with_name("torch") / "bin/python"
# In the place of a model: whatever Ieum takes when it is told none.
DEFAULT = "default"


@dataclass(frozen=True)
class Run:
    texts: list[str]
    seconds: float
    core_seconds: float
    peak_mb: float


def run(*command: str | Path) -> Run:
    """Through GNU time, since a child of this process would start with its peak memory."""
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        done = subprocess.run(
            ["time", "-f", "%U %S %M", "-o", report.name, *command], capture_output=True, text=True
        )
        seconds = time.perf_counter() - start
        if done.returncode:
            sys.exit(f"{command[0]} failed:\n{done.stderr}")
        user, system, peak_kb = map(float, report.read().split())
        return Run([done.stdout], seconds, user + system, peak_kb * 1024 / 1e6)


def peer(mode: str, size: str, language: str, files: list[Path]) -> Run:
    model = peer_model.prepare(size, PEER_MODELS)
    whole = run(sys.executable, Path(__file__).with_name("peer.py"), mode, model, language, *files)
    return Run(**json.loads(whole.texts[0]), peak_mb=whole.peak_mb)


def pytorch(files: list[Path]) -> Run:
    whole = run(PYTORCH, Path(__file__).with_name("parakeet_peer.py"), *files)
    return Run(**json.loads(whole.texts[0]), peak_mb=whole.peak_mb)


def ieum_files(binary: Path, size: str, language: str, files: list[Path]) -> Run:
    """The whole command is timed, with its start and the loading of the model."""
    model = [] if size == DEFAULT else ["--model", size]
    options = [*model, "--language", language, "--speakers", "off"]
    runs = [run(binary, "transcribe", file, *options) for file in files]
    return Run(
        [it.texts[0] for it in runs],
        sum(it.seconds for it in runs),
        sum(it.core_seconds for it in runs),
        max(it.peak_mb for it in runs),
    )


def ieum_live(binary: Path, size: str, language: str, files: list[Path]) -> Run:
    """Each file is a window for a speech server that is ready. Each core has one under way."""
    secret = secrets.token_hex(16)
    command = [
        binary,
        "speech-server",
        "--model",
        size,
        "--listen",
        "127.0.0.1:0",
        "--speech-secret",
        secret,
    ]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        assert server.stdout
        url, opener = server.stdout.readline().split()[-1], build_opener(ProxyHandler({}))

        def call(method: str, path: str, body: bytes | None = None) -> bytes:
            request = Request(
                url + path, body, {"Authorization": f"Bearer {secret}"}, method=method
            )
            with opener.open(request, timeout=30) as answer:
                return answer.read()

        def transcribe(file: Path) -> str:
            path = f"/attempts/{uuid.uuid4()}"
            with wave.open(str(file)) as audio:
                call("PUT", f"{path}?language={language}", audio.readframes(audio.getnframes()))
            while (report := json.loads(call("GET", path)))["status"] == "running":
                pass
            return " ".join(segment["text"] for segment in report["segments"])

        for _ in range(600):
            try:
                call("GET", "/readyz")
                break
            except HTTPError:
                time.sleep(0.1)
        start, used = time.perf_counter(), core_seconds(server.pid)
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            texts = list(pool.map(transcribe, files))
        seconds = time.perf_counter() - start
        peak_kb = Path(f"/proc/{server.pid}/status").read_text().split("VmHWM:")[1].split()[0]
        return Run(texts, seconds, core_seconds(server.pid) - used, int(peak_kb) * 1024 / 1e6)
    finally:
        server.terminate()
        server.wait()


def core_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
