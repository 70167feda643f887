"""`model` and `judging` in addm.yaml."""

import re
from typing import Self
from urllib.parse import urlsplit

from pydantic import Field, field_validator, model_validator

from addm_pipeline.common.yamlfile import Section


def checked_address(url: str, key: str) -> str:
    """The messages do not repeat it, since it may hold a secret."""
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or " " in url or not url.isprintable():
        raise ValueError(f"{key} should be an address such as http://127.0.0.1:8080/v1.")
    if parts.username or parts.password or parts.query:
        raise ValueError(f"{key} takes no password or query. Name the key's variable in api_key_env.")
    return url


class ModelSettings(Section):
    name: str = Field(min_length=1)
    base_url: str | None = None  # OpenAI's own service when absent
    api_key_env: str = "OPENAI_API_KEY"
    timeout_seconds: float = Field(default=60, gt=0, le=86_400)
    retries: int = Field(default=3, ge=0)
    temperature: float = Field(default=0, ge=0, le=2)
    max_tokens: int = Field(default=4096, ge=1)
    check_prompt_tokens: bool = True  # a server's count of them shows whether it cut the prompt

    @field_validator("api_key_env")
    @classmethod
    def _names_a_variable(cls, name: str) -> str:
        if not re.fullmatch(r"[A-Z_][A-Z\d_]*", name):
            raise ValueError("api_key_env takes the upper-case name of an environment variable, not the key itself.")
        return name

    @field_validator("base_url")
    @classmethod
    def _is_a_plain_address(cls, url: str | None) -> str | None:
        return None if url is None else checked_address(url, "base_url")


class Judge(ModelSettings):
    weight: float = Field(default=1, ge=0.000001, le=1_000_000)  # of each of its votes
    repeats: int = Field(default=1, ge=1, le=100)

    @model_validator(mode="after")
    def _repeats_can_differ(self) -> Self:
        if self.repeats > 1 and self.temperature == 0:
            raise ValueError("At temperature 0 each repeat pays for the same reply. Set a temperature, such as 0.7.")
        return self


class JudgingSettings(Section):
    topics: list[str] = []  # those that a refresh judges unasked
    judges: list[Judge] = []  # `model` alone when empty
    max_calls: int = Field(default=200, ge=0)  # in one refresh or command
    concurrency: int = Field(default=4, ge=1, le=64)

    @field_validator("topics", mode="before")
    @classmethod
    def _one_topic_is_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @field_validator("judges")
    @classmethod
    def _names_differ(cls, judges: list[Judge]) -> list[Judge]:
        if len({judge.name for judge in judges}) < len(judges):
            raise ValueError("Two judges have the same name. Give one of them `repeats` instead.")
        return judges
