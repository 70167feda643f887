"""Texts as unit vectors, from an ONNX model on this machine or from an OpenAI-compatible server."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import one_line
from addm_pipeline.config.assistant import DEFAULT_EMBEDDINGS
from addm_pipeline.context.cache import Cache

Vectors = NDArray[np.float32]
Embed = Callable[[Sequence[str]], Vectors | list[list[float]]]

HUB_MODEL_FILE, TOKENIZER_FILE = "onnx/model_quantized.onnx", "tokenizer.json"
HUB_SECONDS = 3
# The shipped weights were trained on this revision's vectors.
PINNED_REVISIONS = {DEFAULT_EMBEDDINGS: "751bff37182d3f1213fa05d7196b954e230abad9"}
MOST_TOKENS, MOST_CHARACTERS, BATCH = 64, 500, 64

# Pairs on one subject. Their cosines, against those across pairs, show a model's scale.
ANCHORS = (
    *("how much did we sell last month", "orders total amount"),
    *("who played the drums on that record", "the band released its first album in 1971"),
    *("is the dish safe for a nut allergy", "which ingredients cause allergic reactions"),
    *("how do i restart the server", "the machine stopped responding after the update"),
)


class EmbeddingError(AddmError):
    code = "no_embeddings"


class Encoder:
    def __init__(self, name: str, embed: Embed) -> None:
        self.name, self._embed = name, embed
        self._vectors: Cache[Vectors] = Cache()

    def each(self, texts: Sequence[str]) -> Vectors:
        """A row for each text. They are kept, as a conversation's turns come again with every query."""
        found = {text: vector for text in texts if (vector := self._vectors.get(text)) is not None}
        if missing := [text for text in dict.fromkeys(texts) if text not in found]:
            rows = zip(missing, self.all(missing), strict=True)
            found |= {text: self._vectors.put(text, vector) for text, vector in rows}
        return np.stack([found[text] for text in texts])

    def all(self, texts: Sequence[str]) -> Vectors:
        found = self._embed([text[:MOST_CHARACTERS] or "?" for text in texts])
        if len({len(vector) for vector in found}) > 1 or not len(found[0]) or not np.isfinite(found).all():
            raise EmbeddingError(f"{self.name} gave embeddings that cannot be compared.")
        vectors = np.asarray(found, dtype=np.float32)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9))

    @cached_property
    def anchors(self) -> Vectors:
        return self.all(ANCHORS)

    @cached_property
    def scale(self) -> tuple[float, float]:
        """The usual cosine of unrelated texts, and of related ones."""
        cosines = self.anchors[0::2] @ self.anchors[1::2].T
        same_pair = np.eye(len(cosines), dtype=bool)
        return float(cosines[~same_pair].mean()), float(cosines[same_pair].mean())


class OnnxModel:
    """A sentence-transformers model: the mean of its token vectors."""

    def __init__(self, model: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a query is too short to gain from more
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)

    def __call__(self, texts: Sequence[str]) -> Vectors:
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        vectors: dict[int, Vectors] = {}
        # Texts of one length run together, so that none is padded.
        for length in set(map(len, tokens)):
            rows = [row for row, ids in enumerate(tokens) if len(ids) == length]
            for start in range(0, len(rows), BATCH):
                batch = rows[start : start + BATCH]
                vectors.update(zip(batch, self._run([tokens[row] for row in batch]), strict=True))
        return np.stack([vectors[row] for row in range(len(texts))])

    def _run(self, tokens: list[list[int]]) -> Vectors:
        ids = np.array(tokens, dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(self._session.run(None, {name: given[name] for name in self._inputs})[0].mean(axis=1))


def local_encoder(source: str, root: Path) -> Encoder:
    """The model in a folder, which may be relative to `root`, or else the one of that name on the hub."""
    try:
        folder = root / Path(source).expanduser()
        is_path = folder.is_dir() or source.count("/") != 1 or source.startswith((".", "/", "~"))
        files = (
            _in_folder(folder) if is_path else [_from_hub(source, file) for file in (HUB_MODEL_FILE, TOKENIZER_FILE)]
        )
        encoder = Encoder(source, OnnxModel(*files))
        encoder.each(ANCHORS[:1])
    except Exception as error:  # the hub, onnxruntime and tokenizers share no narrower class
        raise EmbeddingError(f"The embedding model {source} cannot be loaded ({one_line(error, 120)}).") from None
    return encoder


def _in_folder(folder: Path) -> list[Path]:
    models = sorted(
        [*folder.glob("*.onnx"), *folder.glob("onnx/*.onnx")], key=lambda path: "quantized" not in path.name
    )
    if not models or not (folder / TOKENIZER_FILE).exists():
        raise EmbeddingError(f"it is not a folder with an .onnx file and {TOKENIZER_FILE}")
    return [models[0], folder / TOKENIZER_FILE]


def _from_hub(source: str, file: str) -> Path:
    """`source` is a name, or `name@revision`."""
    import huggingface_hub as hub

    name, _, given_revision = source.partition("@")
    revision = given_revision or PINNED_REVISIONS.get(name)
    if isinstance(cached := hub.try_to_load_from_cache(name, file, revision=revision), str):
        return Path(cached)
    # The download retries for a long time, so one short request first finds out whether the hub is there.
    hub.get_hf_file_metadata(hub.hf_hub_url(name, file, revision=revision), timeout=HUB_SECONDS)
    return Path(hub.hf_hub_download(name, file, revision=revision))
