"""What a server's error means. The status alone does not tell, since each provider uses its own."""

import json
import re
from dataclasses import dataclass
from typing import Self

from addm_pipeline.common.text import one_line
from addm_pipeline.config.model import ModelSettings
from addm_pipeline.llm.errors import (
    BadKeyError,
    ModelError,
    PassingError,
    RefusalError,
    RejectedError,
    SetupError,
    UnavailableError,
    Usage,
)

QUOTED_WIDTH = 200
# OpenRouter answers a flagged text with a 403, and Azure with a 400.
FLAGGED = re.compile(r"(?i)moderation|flagged|guardrail|content[ _](policy|filter|management)")
# Gemini and xAI answer a bad key with a 400.
BAD_KEY = re.compile(r"(?i)(valid|incorrect|missing) api[ _]key|api[ _]key[ _](is )?(not valid|invalid|expired)")


@dataclass(frozen=True)
class Fault:
    status: int
    message: str
    body: str

    @classmethod
    def read(cls, status: int, body: str) -> Self:
        try:
            error = json.loads(body)
        except (ValueError, RecursionError):
            return cls(status, body, body)
        if isinstance(error, list) and error:  # Gemini wraps its error in a list
            error = error[0]
        if status == 200:
            error = error.get("error") or error["choices"][0].get("error") or "the reply ended in an error"
        for key in ("error", "message"):
            if isinstance(error, dict):
                error = error.get(key, error)
        return cls(status, str(error), body)

    def explained(self, settings: ModelSettings, server: str, has_key: bool) -> ModelError:
        status, said = self.status, f"({self.status}: {one_line(self.message, QUOTED_WIDTH)})"
        if status == 200:
            return PassingError(f"{server} failed part-way ({one_line(self.message, QUOTED_WIDTH)}). Try again later.")
        if status in (400, 403) and FLAGGED.search(self.body):
            return RefusalError(f"The moderation of {server} refused the text {said}.", Usage())
        if status in (401, 403) or (status == 400 and BAD_KEY.search(self.body)):
            problem = "did not accept the key" if has_key else "needs a key"
            # Without the server's own words, which may show part of the key.
            return BadKeyError(f"{server} {problem} ({status}). Set {settings.api_key_env} to a valid one.")
        if status in (404, 405):
            return SetupError(f"{server} has no model {settings.name} {said}. Check the name and base_url.")
        # Some servers fail with a 500 on a response format that they do not know.
        if status in (400, 413, 422) or "response_format" in self.message or "json_schema" in self.message:
            return RejectedError(f"{server} rejected the request {said}.")
        advice = "Check your quota, or lower the concurrency." if status in (402, 429) else "Try again later."
        return UnavailableError(f"{server} failed {said}. {advice}")
