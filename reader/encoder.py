"""The pretrained encoder, and which of its bytes the reader downloads."""

import hashlib
import json
import struct
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
COMMIT = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
WEIGHTS = "model.safetensors"
WORDS = "embeddings.word_embeddings.weight"

# The whole model is 480 MB. These layers, and these stretches of its tokens, fit in 150 MB. The tokens are sorted
# by frequency, so the first ones spell out most words.
LAYERS = 8
VOCABULARY = [(0, 54_000)]


def hub_file(name: str) -> Path:
    return Path(hf_hub_download(MODEL, name, revision=COMMIT))


def load_tokenizer() -> Tokenizer:
    definition = json.loads(hub_file("tokenizer.json").read_text(encoding="utf-8"))
    whole = definition["model"]["vocab"]
    definition["model"]["vocab"] = [token for first, end in VOCABULARY for token in whole[first:end]]
    definition.update(added_tokens=[], truncation=None, padding=None, post_processor=None)
    return Tokenizer.from_str(json.dumps(definition))


def load_weights() -> dict[str, torch.Tensor]:
    weights = load_file(hub_file(WEIGHTS))
    weights[WORDS] = torch.cat([weights[WORDS][first:end] for first, end in VOCABULARY])
    return weights


def wanted_ranges(weights: bytes) -> list[list[int]]:
    start = 8 + struct.unpack_from("<Q", weights)[0]
    header = json.loads(weights[8:start])
    table, row = start + header[WORDS]["data_offsets"][0], 4 * header[WORDS]["shape"][1]
    ranges = [[0, table], *([table + first * row, table + end * row] for first, end in VOCABULARY)]
    layers = tuple(f"encoder.layer.{layer}." for layer in range(LAYERS))
    ranges += [[start + at for at in header[name]["data_offsets"]] for name in header if name.startswith(layers)]
    joined: list[list[int]] = []
    for first, end in sorted(ranges):
        if joined and joined[-1][1] == first:
            joined[-1][1] = end
        else:
            joined.append([first, end])
    return joined


def listing() -> dict[str, object]:
    """What encoder.json holds."""

    def pinned(content: bytes, first: int, end: int) -> dict[str, object]:
        return {"bytes": [first, end], "sha256": hashlib.sha256(content[first:end]).hexdigest()}

    tokenizer, weights = hub_file("tokenizer.json").read_bytes(), hub_file(WEIGHTS).read_bytes()
    files = [{"name": "tokenizer.json", **pinned(tokenizer, 0, len(tokenizer))}]
    for number, (first, end) in enumerate(wanted_ranges(weights), 1):
        files.append({"name": f"weights-{number}.bin", "part_of": WEIGHTS, **pinned(weights, first, end)})
    return {
        "model": MODEL,
        "commit": COMMIT,
        "layers": LAYERS,
        "weights_size": len(weights),
        "vocabulary": VOCABULARY,
        "files": files,
    }
