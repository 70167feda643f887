"""A client for any server that speaks the OpenAI protocol. The `openai` package retries failed requests."""

import json
import os
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from pydantic import ValidationError

from addm_pipeline.config.model import ModelSettings, checked_address
from addm_pipeline.llm.errors import (
    BadKeyError,
    ModelError,
    PassingError,
    RejectedError,
    SetupError,
    TimedOutError,
    UnavailableError,
    UnreachableError,
    Usage,
)
from addm_pipeline.llm.faults import Fault
from addm_pipeline.llm.replies import Body, Completion, Embeddings, Reply, check_prompt_was_read, read_reply
from addm_pipeline.llm.requests import Messages, Schema, fewest_tokens

if TYPE_CHECKING:
    import openai

Parsed = TypeVar("Parsed", bound=Body)

NO_KEY = "no-key"  # the package insists on one; a local server ignores it
LOOPBACK = ("localhost", "127.0.0.1", "::1")
TEXTS_PER_REQUEST = 256
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 0.5, 8


@dataclass(frozen=True)
class Dialect:
    """The optional parts of a request that a server takes."""

    formats: tuple[str, ...] = ("json_schema", "json_object")
    length_key: str = "max_tokens"
    has_temperature: bool = True

    def after(self, rejection: str, wants_json: bool) -> "Dialect | None":
        """What to try next, if anything is left."""
        if "max_completion_tokens" in rejection and self.length_key == "max_tokens":
            return replace(self, length_key="max_completion_tokens")
        if "temperature" in rejection and self.has_temperature:
            return replace(self, has_temperature=False)
        return replace(self, formats=self.formats[1:]) if wants_json and self.formats else None


def address_of(settings: ModelSettings) -> str | None:
    """None stands for OpenAI's own service."""
    if settings.base_url or not (url := os.environ.get("OPENAI_BASE_URL")):
        return settings.base_url
    try:
        return checked_address(url, "OPENAI_BASE_URL")
    except ValueError as error:
        raise SetupError(str(error)) from None


def key_for(settings: ModelSettings, given: str | None = None) -> str:
    key = (given or os.environ.get(settings.api_key_env, "")).strip()
    if not key and not address_of(settings):
        raise BadKeyError(f"{settings.api_key_env} is not set. Set it to your key, or give the model a base_url.")
    if not (key.isascii() and key.isprintable()):
        raise BadKeyError(f"{settings.api_key_env} has characters that no key has. Copy the key again.")
    return key or NO_KEY


class ModelClient:
    """Safe across threads. Nothing is imported or opened before the first request."""

    def __init__(self, settings: ModelSettings, api_key: str | None = None) -> None:
        self.settings = settings
        self.usage = Usage()  # of every reply so far, the useless ones included
        self._given_key = api_key
        self._dialect = Dialect()
        self._lock = threading.Lock()
        self._openai: openai.OpenAI | None = None

    def chat(self, messages: Messages, schema: Schema | None = None) -> Reply:
        """One reply. With a JSON schema, `Reply.data` is the object; a server without schemas is asked in words."""
        dialect = self._dialect
        while True:
            try:
                completion = self._complete(messages, schema, dialect)
            except RejectedError as error:
                if (plainer := dialect.after(str(error), schema is not None)) is None:
                    raise
                dialect = plainer
            else:
                # Kept only once it has worked: one request that is too long says nothing about schemas.
                self._dialect = dialect
                if self.settings.check_prompt_tokens:
                    check_prompt_was_read(completion, self.settings.name, fewest_tokens(messages))
                return read_reply(completion, self.settings.name, schema is not None)

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        """A vector for each text, in order. `settings.name` is the embedding model."""
        starts = range(0, len(texts), TEXTS_PER_REQUEST)
        return [vector for start in starts for vector in self._embed(list(texts[start : start + TEXTS_PER_REQUEST]))]

    def close(self) -> None:
        with self._lock:
            if self._openai:
                self._openai.close()
            self._openai = None

    def _complete(self, messages: Messages, schema: Schema | None, dialect: Dialect) -> Completion:
        request: dict[str, Any] = {"model": self.settings.name, "messages": list(messages)}
        request[dialect.length_key] = self.settings.max_tokens
        if dialect.has_temperature:
            request["temperature"] = self.settings.temperature
        if schema is not None:
            request |= _asking_for_json(messages, schema, dialect)
        return self._send(Completion, lambda api: api.chat.completions.with_raw_response.create(**request).text)

    def _embed(self, texts: list[str]) -> list[list[float]]:
        request: dict[str, Any] = {"model": self.settings.name, "input": texts, "encoding_format": "float"}
        found = self._send(Embeddings, lambda api: api.embeddings.with_raw_response.create(**request).text).data
        if len(found) != len(texts):
            raise UnavailableError(f"{self.settings.name} gave {len(found)} embeddings for {len(texts)} texts.")
        return [item.embedding for item in sorted(found, key=lambda item: item.index)]

    def _send(self, shape: type[Parsed], post: Callable[["openai.OpenAI"], str]) -> Parsed:
        for attempt in range(self.settings.retries):
            try:
                return self._send_once(shape, post)
            except PassingError:
                time.sleep(min(FIRST_WAIT_SECONDS * 2**attempt, LONGEST_WAIT_SECONDS))
        return self._send_once(shape, post)

    def _send_once(self, shape: type[Parsed], post: Callable[["openai.OpenAI"], str]) -> Parsed:
        import openai

        api = self._connected()
        try:
            text = _without_key(post(api), api)
            body = shape.model_validate_json(text)
        except openai.APIError as error:
            raise self._explain(error, api) from None
        except ValidationError:
            advice = "Check base_url, which usually ends in /v1."
            raise UnavailableError(f"{api.base_url} did not answer in the OpenAI protocol. {advice}") from None
        with self._lock:
            self.usage += body.tokens
        if body.has_failed:
            raise Fault.read(200, text).explained(self.settings, str(api.base_url), api.api_key != NO_KEY)
        return body

    def _connected(self) -> "openai.OpenAI":
        import openai

        settings, address = self.settings, address_of(self.settings)
        with self._lock:
            self._openai = self._openai or openai.OpenAI(
                api_key=key_for(settings, self._given_key),
                base_url=address,
                timeout=settings.timeout_seconds,
                max_retries=settings.retries,
                # A proxy named in the environment would carry a local model's requests off the machine.
                http_client=openai.DefaultHttpxClient(trust_env=urlsplit(address or "").hostname not in LOOPBACK),
            )
            return self._openai

    def _explain(self, error: "openai.APIError", api: "openai.OpenAI") -> ModelError:
        import openai

        settings, server = self.settings, api.base_url
        if isinstance(error, openai.APITimeoutError):
            return TimedOutError(f"{server} gave no reply in {settings.timeout_seconds:g} s. Raise timeout_seconds.")
        if not isinstance(error, openai.APIStatusError):
            return UnreachableError(f"{server} cannot be reached. Check base_url, and that the server is running.")
        fault = Fault.read(error.status_code, _without_key(error.response.text, api))
        return fault.explained(settings, str(server), api.api_key != NO_KEY)


def _without_key(text: str, api: "openai.OpenAI") -> str:
    # Local servers are given keys like "x" or "none", which are no secret and are also ordinary words.
    return text.replace(api.api_key, "[key]") if len(api.api_key) >= 12 else text


def _asking_for_json(messages: Messages, schema: Schema, dialect: Dialect) -> dict[str, object]:
    if "json_schema" in dialect.formats:
        named = {"name": "reply", "strict": True, "schema": schema}
        return {"response_format": {"type": "json_schema", "json_schema": named}}
    instruction = f"Reply with one JSON object and nothing else. It must fit this JSON Schema: {json.dumps(schema)}"
    first, *rest = messages
    if first["role"] == "system":
        asked = [{"role": "system", "content": f"{first['content']}\n\n{instruction}"}, *rest]
    else:
        asked = [{"role": "system", "content": instruction}, *messages]
    return {"messages": asked} | ({"response_format": {"type": "json_object"}} if dialect.formats else {})
