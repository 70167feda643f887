"""Reading what a server sent. Compatible servers leave out much, so only what is needed is required."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, Self

from pydantic import BaseModel, field_validator, model_validator

from addm_pipeline.common.text import one_line
from addm_pipeline.llm.errors import BadJsonError, CutOffError, PromptCutError, RefusalError, Usage
from addm_pipeline.llm.faults import QUOTED_WIDTH

THINKING_STARTS = re.compile(r"\s*(<(think|thinking|thought)>|\[THINK\])")
THINKING_ENDS = re.compile(r"</(?:think|thinking|thought)>|\[/THINK\]")
LEAST_WINDOW = 256  # tokens; a smaller count is no context window, but a server that does not count


@dataclass(frozen=True)
class Reply:
    text: str
    usage: Usage
    data: dict[str, Any] = field(default_factory=dict)  # when a schema was given; the server may not have kept to it


class _CachedTokens(BaseModel):
    cached_tokens: int | None = None


class _Tokens(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    prompt_tokens_details: _CachedTokens | None = None


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None

    @field_validator("content", mode="before")
    @classmethod
    def _join_parts(cls, content: object) -> object:
        """Mistral's reasoning models send a list, in which the parts of type `thinking` are no part of the answer."""
        if not isinstance(content, list):
            return content
        texts = []
        for part in content:
            if isinstance(part, str):
                texts.append(part)
            elif isinstance(part, dict) and part.get("type", "text") in ("text", "output_text"):
                texts.append(str(part.get("text") or ""))
        return "".join(texts)


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None
    error: object = None


class _Embedding(BaseModel):
    index: int = 0
    embedding: list[float]


class Body(BaseModel):
    usage: _Tokens | None = None
    error: object = None

    @property
    def tokens(self) -> Usage:
        usage = self.usage or _Tokens()
        return Usage(usage.prompt_tokens or 0, usage.completion_tokens or 0)

    @property
    def has_failed(self) -> bool:
        """A gateway sends its 200 before the model has begun, and so reports a later failure in the body."""
        return bool(self.error)


class Embeddings(Body):
    data: list[_Embedding] = []


class Completion(Body):
    choices: list[_Choice] = []

    @model_validator(mode="after")
    def _has_a_choice_or_an_error(self) -> Self:
        if not self.choices and not self.error:
            raise ValueError("It has no choices.")
        return self

    @property
    def has_failed(self) -> bool:
        return bool(self.error) or any(choice.error or choice.finish_reason == "error" for choice in self.choices)


def check_prompt_was_read(completion: Completion, model: str, tokens_sent: int) -> None:
    """Ollama drops what does not fit its context window, and the only sign is its count of the prompt's tokens."""
    tokens_read = completion.tokens.input_tokens
    details = completion.usage.prompt_tokens_details if completion.usage else None
    if details and (details.cached_tokens or 0) > tokens_read:  # this server counts cached tokens apart
        tokens_read += details.cached_tokens or 0
    if LEAST_WINDOW <= tokens_read < tokens_sent:
        raise PromptCutError(
            f"The server of {model} cut the prompt to {tokens_read:,} tokens. Raise its context size. "
            "If it only counts tokens wrongly, set check_prompt_tokens to false.",
            completion.tokens,
        )


def read_reply(completion: Completion, model: str, wants_json: bool) -> Reply:
    choice, usage = completion.choices[0], completion.tokens
    if choice.message.refusal or choice.finish_reason == "content_filter":
        reason = one_line(choice.message.refusal or "its content filter stopped the reply.", QUOTED_WIDTH)
        raise RefusalError(f"{model} refused: {reason}", usage)
    if choice.finish_reason in ("length", "model_length"):
        raise CutOffError(f"The reply of {model} was cut off. Raise max_tokens, or the server's context size.", usage)
    text = _without_thinking(choice.message.content or "")
    if not wants_json:
        return Reply(text, usage)
    if (data := _object_in(text)) is None:
        quoted = one_line(text, QUOTED_WIDTH)
        raise BadJsonError(f"The reply of {model} is not a JSON object: '{quoted}'", usage, text)
    return Reply(text, usage, data)


def _without_thinking(text: str) -> str:
    """Where the chat template holds the opening tag, a reply has only the closing one."""
    while (end := THINKING_ENDS.search(text)) and not _is_all_json(text):  # an answer may quote the tag
        text = text[end.end() :]
    return "" if THINKING_STARTS.match(text) else text.strip()


def _is_all_json(text: str) -> bool:
    try:
        json.loads(text.strip().strip("`").removeprefix("json"), strict=False)
    except (ValueError, RecursionError):
        return False
    return True


def _object_in(text: str) -> dict[str, Any] | None:
    """Without a schema to hold them to it, models wrap their JSON in a code fence or a sentence."""
    try:
        data: dict[str, Any] = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]
        json.dumps(data, ensure_ascii=False).encode()  # half of an escaped emoji parses, but cannot be stored
    except (ValueError, RecursionError):
        return None
    return data
