"""A scriptable server on loopback that speaks the OpenAI protocol.

    with ModelServer({"sql": "SELECT 1"}, Failure(429, retry_after=0.01), "plain text") as server:
        client = ModelClient(server.settings())   # or put server.yaml() in addm.yaml

Each chat request takes the next step of the script, then `default`. A step is text, a dict (sent as JSON text),
one of the classes below, or a function from the Request to any of those.
"""

import json
import threading
import time
import zlib
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from addm_pipeline.config.model import ModelSettings

INPUT_TOKENS, OUTPUT_TOKENS = 100, 10  # reported for every chat reply


@dataclass
class Failure:
    """An HTTP error. The short default `retry_after` spares tests the client's own back-off."""

    status: int
    message: str = "Scripted failure"
    retry_after: float | None = 0.001


@dataclass
class Refusal:
    message: str = "I cannot help with that."


@dataclass
class CutOff:
    text: str = '{"unfinished": "'


@dataclass
class Stall:
    """No answer until the server closes."""


@dataclass
class Raw:
    """This body, which need not be JSON."""

    body: str
    status: int = 200


@dataclass
class Request:
    path: str
    body: dict
    key: str
    at: float

    @property
    def text(self):
        """All the messages together."""
        return "\n".join(message["content"] for message in self.body["messages"])

    @property
    def last(self):
        return self.body["messages"][-1]["content"]

    @property
    def schema(self):
        return self.body.get("response_format", {}).get("json_schema", {}).get("schema")


def bag_of_words(text):
    """A stand-in embedding: texts that share words are close."""
    vector = [0.0] * 64
    for word in text.lower().split():
        vector[zlib.crc32(word.encode()) % len(vector)] += 1
    return vector


class ModelServer:
    def __init__(self, *script, default=None, key=None, formats=("json_schema", "json_object"), embed=bag_of_words):
        self.script, self.key, self.formats, self.embed = list(script), key, formats, embed
        self.default = Failure(404, "The script has run out") if default is None else default
        self.requests = []
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def settings(self, **changes):
        return ModelSettings(**{"name": "test-model", "base_url": self.url} | changes)

    def yaml(self, **changes):
        """The `model` line of addm.yaml."""
        return f"model: {json.dumps(self.settings(**changes).model_dump(exclude_unset=True))}\n"

    def step_for(self, request):
        with self._lock:
            self.requests.append(request)
            wanted = request.body.get("response_format", {}).get("type")
            if self.key and request.key != self.key:
                return Failure(401, f"Incorrect API key provided: {request.key}")
            if request.path not in ("/v1/chat/completions", "/v1/embeddings"):
                return Failure(404, "No such route")
            if wanted and wanted not in self.formats:
                return Failure(400, f"response_format of type {wanted} is not supported")
            if request.path == "/v1/embeddings":
                return self._embeddings(request.body["input"])
            step = self.script.pop(0) if self.script else self.default
        step = step(request) if callable(step) else step
        if isinstance(step, Stall):
            self._closing.wait()
        return step

    def _embeddings(self, texts):
        if isinstance(self.embed, Failure):
            return self.embed
        data = [{"index": index, "embedding": self.embed(text)} for index, text in enumerate(texts)]
        return Raw(json.dumps({"data": data, "usage": {"prompt_tokens": len(texts)}}))


def _completion(step):
    if isinstance(step, Refusal):
        choice = {"message": {"content": None, "refusal": step.message}, "finish_reason": "stop"}
    elif isinstance(step, CutOff):
        choice = {"message": {"content": step.text}, "finish_reason": "length"}
    else:
        choice = {"message": {"content": step if isinstance(step, str) else json.dumps(step)}, "finish_reason": "stop"}
    return {"choices": [choice], "usage": {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS}}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        key = self.headers.get("Authorization", "").removeprefix("Bearer ")
        match self.server.owner.step_for(Request(self.path, body, key, time.monotonic())):
            case Stall():
                pass
            case Failure(status, message, retry_after):
                self._send(status, json.dumps({"error": {"message": message}}), retry_after)
            case Raw(text, status):
                self._send(status, text)
            case step:
                self._send(200, json.dumps(_completion(step)))

    def _send(self, status, text, retry_after=None):
        content = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        if retry_after is not None:
            self.send_header("Retry-After", str(retry_after))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
