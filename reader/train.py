"""Trains the reader's heads on the CPU, and writes heads.safetensors and encoder.json beside this file.

python reader/train.py [stance] [match]
"""

import json
import random
import sys
from pathlib import Path

import encoder
import torch
from examples import Example, match_examples, stance_examples
from network import Tensors, logits, new_head
from safetensors.torch import load_file, save_file
from torch.nn import functional

HERE = Path(__file__).parent
HEADS = {"stance": stance_examples, "match": match_examples}
EPOCHS = 2
BATCH = 16
LEARNING_RATE = 2e-3
DROPOUT = 0.1
SMOOTHING = 0.02


def batches_of(examples: list[Example]) -> list[list[Example]]:
    """Texts of like length go together, so that little time is spent on padding."""
    ordered = sorted(examples, key=lambda example: len(example[0]) * random.uniform(0.9, 1.1))
    batches = [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]
    return random.sample(batches, len(batches))


def train(weights: Tensors, examples: list[Example]) -> Tensors:
    head = new_head(weights, encoder.LAYERS, len(examples[0][1]))
    batches = [batch for _ in range(EPOCHS) for batch in batches_of(examples)]
    optimiser = torch.optim.AdamW(head.values(), LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, len(batches), pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    losses = []
    for step, batch in enumerate(batches, 1):
        targets = torch.tensor([[-1.0 if one is None else float(one) for one in each] for _, each in batch])
        found = logits(weights, head, [tokens for tokens, _ in batch], DROPOUT)
        loss = functional.binary_cross_entropy_with_logits(
            found, targets.clamp(SMOOTHING, 1 - SMOOTHING), weight=(targets >= 0).float()
        )
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(head.values(), 1)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 100 == 0:
            print(f"step {step} of {len(batches)}: loss {sum(losses[-100:]) / 100:.3f}", flush=True)
    return head


def main() -> None:
    tokenizer, weights = encoder.load_tokenizer(), encoder.load_weights()
    path = HERE / "heads.safetensors"
    for name in sys.argv[1:] or HEADS:
        random.seed(1)
        torch.manual_seed(1)
        head = train(weights, HEADS[name](lambda text: tokenizer.encode(text).ids))
        trained = {f"{name}.{key}": tensor.detach().half() for key, tensor in head.items()}
        save_file(load_file(path) | trained, path)
    (HERE / "encoder.json").write_text(json.dumps(encoder.listing(), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
