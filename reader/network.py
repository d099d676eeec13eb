"""A head on the frozen encoder. src/engine/reader/encoder.cpp is the same network in the product."""

import torch
from layout import MARKS, Tokens
from torch.nn import functional

type Tensors = dict[str, torch.Tensor]

RANK = 8
MARK_SIZE = 0.1
WIDTH, ATTENTION_WIDTH = 384, 32
MATRICES = [
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
]


def new_head(weights: Tensors, layers: int, outputs: int) -> Tensors:
    """A low-rank change to each matrix (Hu et al., 2022), a vector for each mark, and the last linear map."""
    head = {
        "marks": torch.zeros(MARKS, WIDTH),
        "out.weight": torch.zeros(outputs, WIDTH),
        "out.bias": torch.zeros(outputs),
    }
    for name in (f"encoder.layer.{layer}.{matrix}" for layer in range(layers) for matrix in MATRICES):
        rows, columns = weights[f"{name}.weight"].shape
        head[f"{name}.up"] = torch.zeros(rows, RANK)
        head[f"{name}.down"] = torch.randn(RANK, columns) / columns**0.5
    head["marks"][1:] = MARK_SIZE * torch.randn(MARKS - 1, WIDTH)  # from zero, they grow too slowly to be noticed
    return {name: tensor.requires_grad_() for name, tensor in head.items()}


def logits(weights: Tensors, head: Tensors, batch: list[Tokens], dropout: float = 0) -> torch.Tensor:
    def dense(name: str, state: torch.Tensor) -> torch.Tensor:
        change = functional.linear(functional.linear(state, head[f"{name}.down"]), head[f"{name}.up"])
        return functional.linear(state, weights[f"{name}.weight"], weights[f"{name}.bias"]) + change

    def norm(name: str, state: torch.Tensor) -> torch.Tensor:
        gain, bias = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(state, [WIDTH], gain, bias, 1e-12)

    length = max(map(len, batch))
    ids, marks = torch.tensor([tokens + [(0, 0)] * (length - len(tokens)) for tokens in batch]).unbind(2)
    real = torch.arange(length) < torch.tensor([[len(tokens)] for tokens in batch])
    state = weights["embeddings.word_embeddings.weight"][ids] + weights["embeddings.token_type_embeddings.weight"][0]
    state = norm("embeddings", state + weights["embeddings.position_embeddings.weight"][:length])
    state = functional.dropout(state, dropout) + head["marks"][marks]
    for layer in range(sum(name.endswith("query.up") for name in head)):
        name = f"encoder.layer.{layer}"
        query, key, value = (
            dense(f"{name}.{matrix}", state).unflatten(2, (-1, ATTENTION_WIDTH)).transpose(1, 2)
            for matrix in MATRICES[:3]
        )
        mixed = functional.scaled_dot_product_attention(query, key, value, real[:, None, None, :])
        attended = dense(f"{name}.attention.output.dense", mixed.transpose(1, 2).flatten(2))
        state = norm(f"{name}.attention.output", state + attended)
        hidden = functional.gelu(dense(f"{name}.intermediate.dense", state))
        state = norm(f"{name}.output", state + dense(f"{name}.output.dense", hidden))
    mean = (state * real[..., None]).sum(1) / real.sum(1, keepdim=True)
    return functional.linear(mean, head["out.weight"], head["out.bias"])
