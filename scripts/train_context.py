"""Train the context decision's weights.

    python scripts/train_context.py LABELLED.jsonl --credit "Where the queries came from"

Each line of the file has `query`, `context_required` and `source` ("set" or "set:part"), and may have `history`
(turns with a `role` and a `content`), `catalog` and `kind`. This project's model-labelled examples are added to it.
To test the weights on other queries, use benchmarks/context.py.
"""

import argparse
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from context_rows import OWN, Row, example_rows, labelled_rows, variant_of

from addm_pipeline.config.assistant import DEFAULT_EMBEDDINGS, ContextSettings
from addm_pipeline.context.aggregator import MISS_COST, SIMILARITY_GAIN, Tally, logit, tally
from addm_pipeline.context.classifier import ONLY_THANKS, QUESTIONS, TYPES, Classifier, pull_of_closeness, softmax
from addm_pipeline.context.embeddings import Encoder, local_encoder
from addm_pipeline.context.memory import recall_given
from addm_pipeline.context.reader import Closeness
from addm_pipeline.context.similarity import Measures, Similarity
from addm_pipeline.context.weights import WEIGHTS_FILE, Line, Trained, Weights
from addm_pipeline.context.wording import gist, signs_of

SETTINGS = ContextSettings()

LEAST_QUERIES_PER_SIGN = 3
# A larger scale is a lighter penalty on those weights.
SIGN_SCALES = {"word": 0.4, "pair": 0.3, "cue": 1.5, "later cue": 1.5}
EMBEDDING_SCALE, MEASURE_SCALE, INTERCEPT_SCALE = 1.6, 8.0, 2.4
# Each example is there twice, and every row has a variant.
LABELLED_WEIGHT, EXAMPLE_WEIGHT, VARIANT_SHARE = 3.0, 0.3, 0.5
STEPS, FOLDS = 250, 5


@dataclass(frozen=True)
class Measured:
    row: Row
    signs: list[str]
    vector: np.ndarray | None
    to_history: Measures
    to_catalog: Measures


def measure(rows: list[Row], encoder: Encoder | None) -> list[Measured]:
    similarity = Similarity(encoder, encoder.scale if encoder else (0, 1))
    measured = []
    for row in sorted(rows, key=lambda row: row.catalog):  # so that each catalog is read once
        query, history = gist(row.query), recall_given(row.history, SETTINGS.context_memory_size, 0)
        vector = encoder.each([query])[0] if encoder else None
        closeness = similarity.to_history(query, history), similarity.to_catalog(query, row.catalog)
        measured.append(Measured(row, signs_of(row.query, bool(row.history)), vector, *closeness))
    return measured


class SignInputs:
    """Which signs each row has, as a sparse matrix."""

    def __init__(self, rows: list[Measured]) -> None:
        distinct = {(sign, row.row.query) for row in rows if not row.row.is_variant for sign in row.signs}
        counts = Counter(sign for sign, _ in distinct)
        self.names = sorted(sign for sign, count in counts.items() if count >= LEAST_QUERIES_PER_SIGN)
        self.scales = np.array([[SIGN_SCALES.get(name.partition(":")[0], 1)] for name in self.names], np.float32)
        column = {sign: at for at, sign in enumerate(self.names)}
        cells = [(at, column[sign]) for at, row in enumerate(rows) for sign in row.signs if sign in column]
        self._rows, self._columns = np.array(cells).T
        self._count = len(rows)

    def scores(self, weights: np.ndarray) -> np.ndarray:
        by_type = (weights * self.scales).T
        return np.stack([np.bincount(self._rows, own[self._columns], self._count) for own in by_type], axis=1)

    def gradient(self, errors: np.ndarray) -> np.ndarray:
        by_type = [np.bincount(self._columns, own[self._rows], len(self.names)) for own in errors.T]
        return np.stack(by_type, axis=1) * self.scales


class MeasureInputs:
    """One side's measures as a matrix. The last column is for the intercept."""

    def __init__(self, rows: list[Measures]) -> None:
        self.names = sorted({name for row in rows for name in row})
        self._scales = np.array([*[MEASURE_SCALE] * len(self.names), INTERCEPT_SCALE])
        self.matrix = np.array([[*(row.get(name, 0) for name in self.names), bool(row)] for row in rows]) * self._scales

    def line(self, weights: np.ndarray) -> Line:
        *slopes, intercept = (weights * self._scales / SIMILARITY_GAIN).round(3).tolist()
        intercept = round(intercept + logit(SETTINGS.similarity_threshold), 3)
        return Line(slopes=dict(zip(self.names, slopes, strict=True)), intercept=intercept)


class Adam:
    """Weights under an L2 penalty, and their descent."""

    def __init__(self, start: np.ndarray, rate: float) -> None:
        self.weights, self._rate = start, rate
        self._mean, self._square = np.zeros_like(start), np.zeros_like(start)

    def descend(self, gradient: np.ndarray, step: int) -> None:
        gradient = gradient + self.weights
        self._mean = 0.8 * self._mean + 0.2 * gradient
        self._square = 0.99 * self._square + 0.01 * gradient**2
        spread = np.sqrt(self._square / (1 - 0.99**step)) + 1e-6
        self.weights -= self._rate * (1 - step / STEPS) * self._mean / spread


def fit(rows: list[Measured]) -> Weights:
    """Both factors at once, so that each learns what the other cannot see."""
    signs = SignInputs(rows)
    vectors = np.array([[] if row.vector is None else row.vector for row in rows]) * EMBEDDING_SCALE
    dense = np.c_[vectors, np.ones(len(rows))]
    history, catalog = MeasureInputs([row.to_history for row in rows]), MeasureInputs([row.to_catalog for row in rows])
    allowed = np.array([[name in row.row.types for name in TYPES] for row in rows])
    pull = np.array([pull_of_closeness(ONLY_THANKS in row.signs) for row in rows])
    importance = np.array([[importance_of(row.row)] for row in rows])

    of_signs = Adam(np.zeros((len(signs.names), len(TYPES))), rate=0.2)
    of_dense = Adam(np.zeros((dense.shape[1], len(TYPES))), rate=0.2)
    of_history = Adam(np.zeros(len(history.names) + 1), rate=0.05)
    of_catalog = Adam(np.array([*[0.2] * len(catalog.names), -0.4]), rate=0.05)
    for step in range(1, STEPS + 1):
        from_catalog = (catalog.matrix @ of_catalog.weights).clip(0)
        closeness = history.matrix @ of_history.weights + from_catalog
        scores = signs.scores(of_signs.weights) + dense @ of_dense.weights + closeness[:, None] * pull
        errors = errors_of(scores, allowed) * importance
        closeness_errors = (errors * pull).sum(axis=1)
        of_signs.descend(signs.gradient(errors), step)
        of_dense.descend(dense.T @ errors, step)
        of_history.descend(history.matrix.T @ closeness_errors, step)
        of_catalog.descend(catalog.matrix.T @ (closeness_errors * (from_catalog > 0)), step)
        of_catalog.weights[:-1] = of_catalog.weights[:-1].clip(0)  # a catalog only adds reasons to retrieve

    return Weights(
        signs=dict(zip(signs.names, (of_signs.weights * signs.scales).round(2).tolist(), strict=True)),
        embedding=(of_dense.weights[:-1] * EMBEDDING_SCALE).round(2).tolist(),
        bias=of_dense.weights[-1].round(3).tolist(),
        history=history.line(of_history.weights),
        catalog=catalog.line(of_catalog.weights),
    )


def importance_of(row: Row) -> float:
    weight = EXAMPLE_WEIGHT if row.source == OWN else LABELLED_WEIGHT
    if row.source == OWN and row.needed:  # the examples are mostly borderline cases, where doubt should retrieve
        weight *= MISS_COST
    return weight * VARIANT_SHARE if row.is_variant else weight


def errors_of(scores: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """The gradient, by the scores, of the negative log-likelihood of each row's allowed types."""
    asks = allowed[:, :QUESTIONS].any(axis=1)
    questions, others = scores[:, :QUESTIONS], np.pad(scores[:, QUESTIONS:], ((0, 0), (1, 0)))
    among_questions = softmax(questions) - softmax(np.where(allowed[:, :QUESTIONS], questions, -1e9))
    among_others = softmax(others) - softmax(np.where(np.c_[asks, allowed[:, QUESTIONS:]], others, -1e9))
    return np.c_[asks[:, None] * among_questions, among_others[:, 1:]]


def decide(weights: Weights, rows: list[Measured]) -> list[Tally]:
    classifier, tallies = Classifier(weights), []
    for row in rows:
        closeness = Closeness(weights.history.at(row.to_history), weights.catalog.at(row.to_catalog))
        classification = classifier.classify(row.row.query, bool(row.row.history), row.vector)
        tallies.append(tally(classification.votes(closeness.margin(SETTINGS.similarity_threshold)), SETTINGS))
    return tallies


def cross_validate(rows: list[Measured]) -> None:
    """For tuning. A "part" of a source, such as one database, is never on both sides."""
    counts = {"labelled": Counter(), OWN: Counter()}
    for fold in range(FOLDS):
        held = [row for row in rows if row.row.fold(FOLDS) == fold and not row.row.is_variant]
        weights = fit([row for row in rows if row.row.fold(FOLDS) != fold])
        for row, result in zip(held, decide(weights, held), strict=True):
            is_wrong = result.context_required != row.row.needed
            count = counts[OWN if row.row.source == OWN else "labelled"]
            count.update(rows=1, wrong=is_wrong, missed=is_wrong and row.row.needed)
            count.update(unsure=result.is_unsure, unsure_and_wrong=is_wrong and result.is_unsure)
    for name, count in counts.items():
        if not count:
            continue
        print(
            f"  {name}: {count['rows'] - count['wrong']} of {count['rows']} right, {count['missed']} retrievals missed;"
            f" unsure of {count['unsure']}, with {count['unsure_and_wrong']} of the {count['wrong']} mistakes"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("--credit", required=True, help="The data's sources and licences; kept with the weights.")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    parser.add_argument("--cross-validate", action="store_true", help="Also leave each fifth of the rows out in turn.")
    parser.add_argument("--no-examples", action="store_true", help="Leave this project's examples out.")
    arguments = parser.parse_args()
    rows = labelled_rows(arguments.labelled) + ([] if arguments.no_examples else example_rows())
    rows += [variant_of(row) for row in rows]
    encoder, fitted = local_encoder(DEFAULT_EMBEDDINGS, Path()), {}
    for name, used in (("with_embeddings", encoder), ("rules", None)):
        measured = measure(rows, used)
        fitted[name] = fit(measured)
        if arguments.cross_validate:
            print(f"{name}, by cross-validation:")
            cross_validate(measured)
    fingerprint = encoder.anchors[0].astype(float).round(4).tolist()
    trained = Trained(credit=arguments.credit, fingerprint=fingerprint, scale=encoder.scale, **fitted)
    arguments.output.write_text(trained.model_dump_json() + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
