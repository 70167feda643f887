"""Reading what a server sent. Compatible servers leave out much, so only what is needed is required."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, Field

from addm_pipeline.common.text import one_line
from addm_pipeline.llm.errors import BadJsonError, CutOffError, RefusalError, Usage

THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
QUOTED_WIDTH = 200


@dataclass(frozen=True)
class Reply:
    text: str
    usage: Usage
    data: dict[str, Any] = field(default_factory=dict)  # when a schema was given; the server may not have kept to it


class _Tokens(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Embedding(BaseModel):
    index: int = 0
    embedding: list[float]


class Body(BaseModel):
    usage: _Tokens | None = None

    @property
    def tokens(self) -> Usage:
        usage = self.usage or _Tokens()
        return Usage(usage.prompt_tokens or 0, usage.completion_tokens or 0)


class Embeddings(Body):
    data: list[_Embedding]


class Completion(Body):
    choices: list[_Choice] = Field(min_length=1)


def read_reply(completion: Completion, model: str, wants_json: bool) -> Reply:
    choice, usage = completion.choices[0], completion.tokens
    if choice.message.refusal or choice.finish_reason == "content_filter":
        reason = one_line(choice.message.refusal or "its content filter stopped the reply.", QUOTED_WIDTH)
        raise RefusalError(f"{model} refused: {reason}", usage)
    if choice.finish_reason == "length":
        raise CutOffError(f"The reply of {model} was cut off. Raise max_tokens, or the server's context size.", usage)
    text = THINKING.sub("", choice.message.content or "").strip()
    if not wants_json:
        return Reply(text, usage)
    if (data := _object_in(text)) is None:
        raise BadJsonError(f"The reply of {model} is not a JSON object: '{one_line(text, QUOTED_WIDTH)}'", usage)
    return Reply(text, usage, data)


def _object_in(text: str) -> dict[str, Any] | None:
    """Without a schema to hold them to it, models wrap their JSON in a code fence or a sentence."""
    try:
        data: dict[str, Any] = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]
        json.dumps(data, ensure_ascii=False).encode()  # half of an escaped emoji parses, but cannot be stored
    except (ValueError, RecursionError):
        return None
    return data
