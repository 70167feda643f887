"""Train the context decision's weights, and measure them on source sets that they were not trained on.

    python scripts/train_context.py LABELLED.jsonl --credit "Where the queries came from"

Each line of the file has `query`, `context_required` and `source` ("set" or "set:part"), and may have `history`
(turns with a `role` and a `content`), `catalog` and `kind`. The examples in context_examples.yaml are added to it.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import yaml

from addm_pipeline.config.assistant import DEFAULT_EMBEDDINGS, ContextSettings
from addm_pipeline.context.aggregator import SIMILARITY_GAIN, logit, tally
from addm_pipeline.context.classifier import NEEDS_CONTEXT, NEEDS_NONE, QUESTIONS, TYPES, Classifier, softmax
from addm_pipeline.context.embeddings import Encoder, local_encoder
from addm_pipeline.context.memory import Turn, recall_given
from addm_pipeline.context.similarity import Similarity
from addm_pipeline.context.weights import WEIGHTS_FILE, Trained, Weights
from addm_pipeline.context.wording import normalized, signs_of

EXAMPLES = Path(__file__).with_name("context_examples.yaml")
OWN = "examples"
SETTINGS = ContextSettings()
# Where a kind allows several types, training settles which.
TYPES_OF_KIND = {
    "data_question": ["data_question"],
    "data_followup": ["data_question", "follow_up"],
    "doc_followup": ["document_question", "follow_up"],
    "greeting_thanks": ["greeting"],
    "small_talk": ["greeting"],
    "command": ["command"],
} | {kind: ["self_contained"] for kind in ("general_knowledge", "arithmetic", "creative", "translation")}

LEAST_QUERIES_PER_SIGN = 3
EMBEDDING_SCALE, WORD_SCALE, CUE_SCALE, MEASURE_SCALE = 2.0, 0.5, 2.5, 12.0  # a larger scale is a lighter penalty
PENALTY, STEPS = 1.0, 120


@dataclass
class Row:
    query: str
    types: list[str]
    source: str
    history: list[Turn]
    catalog: tuple[str, ...]
    measures: dict[str, float] = field(default_factory=dict)
    vector: np.ndarray | None = None

    @property
    def needed(self) -> bool:
        return self.types[0] in NEEDS_CONTEXT

    @property
    def source_set(self) -> str:
        return self.source.partition(":")[0]


def labelled_rows(path: Path) -> list[Row]:
    rows = []
    for line in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        side = NEEDS_CONTEXT if line["context_required"] else NEEDS_NONE
        types = [name for name in TYPES_OF_KIND.get(line.get("kind"), []) if name in side] or list(side)
        history = [Turn(turn["role"], turn["content"], 0) for turn in line.get("history", [])]
        rows.append(Row(normalized(line["query"]), types, line["source"], history, tuple(line.get("catalog", []))))
    return rows


def example_rows() -> list[Row]:
    """Each example twice, beside catalogs and conversations drawn at random where its own do not matter."""
    examples, draw = yaml.safe_load(EXAMPLES.read_text(encoding="utf-8")), random.Random(0)
    catalogs = [
        tuple(f"{table}.{column}" for table, columns in group["tables"].items() for column in columns.split())
        for group in examples["catalogs"]
    ]
    openings = [turns_of(group["opening"]) for group in examples["catalogs"]]
    talks = [turns_of(group["turns"]) for group in examples["conversations"]]
    any_catalog = [*catalogs, sum(catalogs, ()), (), ()]
    rows = []

    def add(group: dict, name: str, histories: list, catalogs: list) -> None:
        for query in group.get(name, "").splitlines():
            for history in histories:
                rows.append(Row(normalized(query), [name], OWN, draw.choice(history), draw.choice(catalogs)))

    for name in TYPES:
        add(examples["anywhere"], name, [[[]], openings + talks], any_catalog)
        for group, catalog, opening in zip(examples["catalogs"], catalogs, openings, strict=True):
            opens = name not in ("follow_up", "greeting")
            add(group, name, [[[]], openings] if opens else [[opening]] * 2, [catalog, catalog, sum(catalogs, ()), ()])
        for group, talk in zip(examples["conversations"], talks, strict=True):
            add(group, name, [[talk], [[turn for turn in talk if turn.role == "user"]]], any_catalog)
    for group in examples["patterns"]:
        for question in group["questions"].splitlines():
            named = "\n".join(map(question.format, draw.sample(group["names"], 3)))
            add({"self_contained": named}, "self_contained", [[[]], openings + talks], any_catalog)
            add({"follow_up": question.format(draw.choice(group["pronouns"]))}, "follow_up", [talks] * 2, any_catalog)
    return rows


def turns_of(texts: list[str]) -> list[Turn]:
    """In the examples, a reply is SQL or ends with a full stop."""
    return [Turn("assistant" if text.endswith(".") or text.startswith("SELECT") else "user", text, 0) for text in texts]


def measure(rows: list[Row], encoder: Encoder | None) -> None:
    similarity = Similarity(encoder, encoder.scale if encoder else (0, 1))
    for row in rows:
        row.vector = encoder.each([row.query])[0] if encoder else None
        history = recall_given(row.history, SETTINGS.context_memory_size, 0)
        row.measures = similarity.measure(row.query, history, row.catalog)


def fit(rows: list[Row]) -> Weights:
    """Both factors at once, so that each learns what the other cannot see."""
    signs = [signs_of(row.query, bool(row.history)) for row in rows]
    seen = Counter(
        sign for sign, _ in {(sign, row.query) for row, own in zip(rows, signs, strict=True) for sign in own}
    )
    column = {sign: at for at, sign in enumerate(sorted(s for s, n in seen.items() if n >= LEAST_QUERIES_PER_SIGN))}
    present = np.zeros((len(rows), len(column)))
    for at, own in enumerate(signs):
        present[at, [column[sign] for sign in own if sign in column]] = 1
    vectors = np.array([[] if row.vector is None else row.vector for row in rows])
    scales = [WORD_SCALE if sign.startswith("word:") else CUE_SCALE if "cue:" in sign else 1 for sign in column]
    scales = np.array([*scales, *[EMBEDDING_SCALE] * vectors.shape[1], 1])
    inputs = (np.hstack([present, vectors, np.ones((len(rows), 1))]) * scales).astype(np.float32)
    names = sorted({name for row in rows for name in row.measures})
    measures = np.array([[row.measures.get(name, 0) for name in names] for row in rows], dtype=np.float32)

    by_type, slopes = descend(rows, inputs, measures * MEASURE_SCALE)
    table = (by_type * scales[:, None]).round(3).tolist()
    slopes = slopes * MEASURE_SCALE / SIMILARITY_GAIN
    similarity = dict(zip(names, slopes.astype(float).round(3), strict=True))
    return Weights(
        signs=dict(zip(column, table, strict=False)),
        embedding=table[len(column) : -1],
        bias=table[-1],
        similarity=similarity | {"bias": round(logit(SETTINGS.similarity_threshold), 3)},
    )


def descend(rows: list[Row], inputs: np.ndarray, measures: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Softmax regression by Adam, on the likelihood of each row's allowed types.

    The measures have one slope each, which counts towards all the types that need context.
    """
    allowed = np.array([[name in row.types for name in TYPES] for row in rows])
    asks = allowed[:, :QUESTIONS].any(axis=1)
    needs = np.array([name in NEEDS_CONTEXT for name in TYPES], dtype=np.float32)
    weights, mean, square = np.zeros((3, inputs.shape[1] * len(TYPES) + measures.shape[1]), dtype=np.float32)
    by_type, slopes = weights[: -measures.shape[1]].reshape(-1, len(TYPES)), weights[-measures.shape[1] :]
    for step in range(1, STEPS + 1):
        scores = inputs @ by_type + np.outer(measures @ slopes, needs)
        questions, others = scores[:, :QUESTIONS], np.pad(scores[:, QUESTIONS:], ((0, 0), (1, 0)))
        among_questions = softmax(questions) - softmax(np.where(allowed[:, :QUESTIONS], questions, -1e9))
        among_others = softmax(others) - softmax(np.where(np.c_[asks, allowed[:, QUESTIONS:]], others, -1e9))
        errors = np.c_[asks[:, None] * among_questions, among_others[:, 1:]]
        gradient = np.append(inputs.T @ errors, measures.T @ (errors @ needs)) + PENALTY * weights
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        weights -= 0.1 * (1 - step / STEPS) * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
    return by_type, slopes


def decisions(weights: Weights, rows: list[Row]) -> Iterator[bool]:
    classifier = Classifier(weights)
    for row in rows:
        margin = weights.closeness(row.measures) - logit(SETTINGS.similarity_threshold) if row.measures else None
        yield tally(
            classifier.classify(row.query, bool(row.history), row.vector).votes(margin), SETTINGS
        ).context_required


def cross_validate(rows: list[Row]) -> None:
    total = Counter()
    for source_set in sorted({row.source_set for row in rows} - {OWN}):
        held = [row for row in rows if row.source_set == source_set]
        queries = {row.query for row in held}
        weights = fit([row for row in rows if row.source_set != source_set and row.query not in queries])
        counts = Counter(zip((row.needed for row in held), decisions(weights, held), strict=True))
        print(f"  {source_set:16}{counts[True, True] + counts[False, False]:4} of {len(held)}")
        total += counts
    hits, passes, misses, needless = total[True, True], total[False, False], total[True, False], total[False, True]
    print(
        f"  accuracy {(hits + passes) / total.total():.1%}; context needed: precision {hits / (hits + needless):.1%},"
        f" recall {hits / (hits + misses):.1%}; not needed: precision {passes / (passes + misses):.1%},"
        f" recall {passes / (passes + needless):.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("--credit", required=True, help="The data's sources and licences; kept with the weights.")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    parser.add_argument("--cross-validate", action="store_true", help="Also leave each source set out in turn.")
    arguments = parser.parse_args()
    rows = labelled_rows(arguments.labelled) + example_rows()
    encoder, fitted = local_encoder(DEFAULT_EMBEDDINGS, Path()), {}
    for name, used in (("with_embeddings", encoder), ("rules", None)):
        measure(rows, used)
        fitted[name] = fit(rows)
        if arguments.cross_validate:
            print(f"{name}, each source set left out of training in turn:")
            cross_validate(rows)
    fingerprint = encoder.anchors[0].astype(float).round(4).tolist()
    trained = Trained(credit=arguments.credit, fingerprint=fingerprint, scale=encoder.scale, **fitted)
    arguments.output.write_text(trained.model_dump_json() + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
