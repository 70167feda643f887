"""The trained weights, which scripts/train_context.py writes."""

from functools import cache
from pathlib import Path

from pydantic import BaseModel

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Weights(BaseModel):
    """Two logistic regressions: one gives the query's type, and one turns similarities into log-odds."""

    signs: dict[str, list[float]]  # for each sign in the wording, a weight for each type
    embedding: list[list[float]]  # the same for each dimension of the query's vector
    bias: list[float]
    similarity: dict[str, float]

    def closeness(self, measures: dict[str, float]) -> float:
        """The log-odds of the similarity score."""
        return self.similarity["bias"] + sum(self.similarity.get(name, 0) * value for name, value in measures.items())


class Trained(BaseModel):
    credit: str
    with_embeddings: Weights
    rules: Weights
    fingerprint: list[float]  # the first anchor's vector, to recognise the model that the weights were trained on
    scale: tuple[float, float]  # that model's


@cache
def shipped() -> Trained:
    return Trained.model_validate_json(WEIGHTS_FILE.read_bytes())
