"""The language model behind search by meaning: where it is kept, and running it. Nothing here uses the network."""

import hashlib
import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from mlcore import InputError
from mlcore.arrays import Floats
from mlcore.teaching.search.meaning import Embed

NAME, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
NETWORK, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
# The shipped vectors came from exactly these files, and mean nothing beside another model's.
SHA256 = {
    NETWORK: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
SETTING = "PLAINFIT_MODEL_FOLDER"
DOWNLOAD = "“plainfit download” (or “python run.py download”)"


class NoModel(InputError):
    """The model cannot be run on this computer. The message says what is missing."""


def folder() -> Path:
    return Path(os.environ.get(SETTING) or "~/.cache/plainfit/all-MiniLM-L6-v2").expanduser()


def has_libraries() -> bool:
    return all(map(find_spec, ("onnxruntime", "tokenizers")))


def faulty(place: Path) -> list[str]:
    """The model's files that this folder lacks, or holds in another version."""
    return [
        name
        for name, digest in SHA256.items()
        if not (place / name).is_file() or hashlib.sha256((place / name).read_bytes()).hexdigest() != digest
    ]


def load() -> Embed:
    """A failure is not remembered, so a download takes effect without a restart."""
    return _load(folder())


@cache
def _load(place: Path) -> Embed:
    if not has_libraries() or not (place / NETWORK).exists():
        raise NoModel(f"To add it, run {DOWNLOAD} on the computer that runs Plainfit. It is 23 MB and works offline.")
    if faulty(place):
        raise NoModel(f"The copy here is damaged, or is not {NAME}. Run {DOWNLOAD} to replace it.")
    # Merely importing ONNX Runtime starts its reports to Microsoft, unless this is set first.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    import tokenizers

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # one visitor's file must not take every core
    session = onnxruntime.InferenceSession(str(place / NETWORK), options, providers=["CPUExecutionProvider"])
    tokenizer = tokenizers.Tokenizer.from_file(str(place / TOKENIZER)).compile()

    def embed(text: str) -> Floats:
        # One text a run: the quantised network scales a batch as a whole, so a vector would depend on its company.
        ids = np.array([tokenizer.encode(text, padding=None).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    return embed
