"""What can go wrong with a model: the request fails, or a reply comes, is paid for, and is of no use."""

from dataclasses import dataclass

from addm_pipeline.common.errors import AddmError


@dataclass(frozen=True)
class Usage:
    """Tokens as the server counted them; 0 where it did not say."""

    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens)


class ModelError(AddmError):
    code = "model_error"


class NoModelError(ModelError):
    code = "no_model"

    def __init__(self) -> None:
        example = 'model: {base_url: "http://127.0.0.1:8080/v1", name: my-model}'
        super().__init__(f"No model is set. Name one in addm.yaml, for example `{example}`.")


class SetupError(ModelError):
    """The address or the model's name is wrong, so every request will fail."""

    code = "model_not_found"


class BadKeyError(SetupError):
    code = "model_bad_key"


class UnavailableError(ModelError):
    """The server is failing or is limiting the rate, and retries did not help."""

    code = "model_unavailable"


class UnreachableError(UnavailableError):
    code = "model_unreachable"


class PassingError(UnavailableError):
    """The failure came in a reply with status 200, so the `openai` package did not retry it."""


class TimedOutError(UnavailableError):
    code = "model_timeout"


class RejectedError(ModelError):
    """The server will not take this request, most often because it is too long."""

    code = "model_rejected"


class ReplyError(ModelError):
    def __init__(self, message: str, usage: Usage, text: str = "") -> None:
        super().__init__(message)
        self.usage, self.text = usage, text


class RefusalError(ReplyError):
    code = "model_refused"


class CutOffError(ReplyError):
    code = "model_cut_off"


class PromptCutError(ReplyError):
    """The server dropped part of the prompt to fit its context window, and answered the rest."""

    code = "model_prompt_cut"


class BadJsonError(ReplyError):
    code = "model_bad_json"
