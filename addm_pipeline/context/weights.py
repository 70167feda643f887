"""The trained weights, which scripts/train_context.py writes."""

from functools import cache
from pathlib import Path

from pydantic import BaseModel

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Line(BaseModel):
    """Turns measures of similarity into the log-odds of a score."""

    slopes: dict[str, float]
    intercept: float

    def at(self, measures: dict[str, float]) -> float | None:
        if not measures:
            return None
        return self.intercept + sum(self.slopes.get(name, 0) * value for name, value in measures.items())


class Weights(BaseModel):
    """Logistic regressions: one gives the query's type, and two give its closeness."""

    signs: dict[str, list[float]]  # for each sign in the wording, a weight for each type
    embedding: list[list[float]]  # the same for each dimension of the query's vector
    bias: list[float]
    history: Line
    catalog: Line  # no slope is negative


class Trained(BaseModel):
    credit: str
    with_embeddings: Weights
    rules: Weights
    fingerprint: list[float]  # the first anchor's vector, to recognise the model that the weights were trained on
    scale: tuple[float, float]  # that model's


@cache
def shipped() -> Trained:
    return Trained.model_validate_json(WEIGHTS_FILE.read_bytes())
