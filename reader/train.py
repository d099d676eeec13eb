"""Trains the reader's heads on the CPU, and writes heads.safetensors and encoder.json beside this file.

python reader/train.py [stance] [match]
"""

import json
import random
import sys
from pathlib import Path

import encoder
import torch
from examples import Example, Tokenize, match_examples, stance_examples
from layout import match_layout, stance_layout
from network import Tensors, logits, new_head
from safetensors.torch import load_file, save_file
from torch.nn import functional

HERE = Path(__file__).parent
HEADS = {"stance": stance_examples, "match": match_examples}
EPOCHS = {"stance": 2, "match": 4}
BATCH = 16
LEARNING_RATES = {"stance": 2e-3, "match": 1e-3}
DROPOUT = 0.1
SMOOTHING = 0.02


def batches_of(examples: list[Example]) -> list[list[Example]]:
    """Texts of like length go together, so that little time is spent on padding."""
    ordered = sorted(examples, key=lambda example: len(example[0]) * random.uniform(0.9, 1.1))
    batches = [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]
    return random.sample(batches, len(batches))


def train(weights: Tensors, examples: list[Example], epochs: int, rate: float) -> Tensors:
    head = new_head(weights, encoder.LAYERS, len(examples[0][1]))
    batches = [batch for _ in range(epochs) for batch in batches_of(examples)]
    optimiser = torch.optim.AdamW(head.values(), rate)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, len(batches), pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    losses = []
    for step, batch in enumerate(batches, 1):
        targets = torch.tensor([[-1.0 if one is None else float(one) for one in each] for _, each in batch])
        with torch.autocast("cpu", torch.bfloat16):
            found = logits(weights, head, [tokens for tokens, _ in batch], DROPOUT).float()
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


def write_probes(weights: Tensors, tokenize: Tokenize, heads: Tensors) -> None:
    """Records PyTorch's log-odds for a few texts, which a test asks the product for too."""
    path = HERE.parent / "tests" / "fixtures" / "reader-probes.json"
    probes = json.loads(path.read_text(encoding="utf-8"))
    for probe in probes:
        request, name = probe["request"], probe["request"]["head"]
        head = {key.removeprefix(f"{name}."): value.float() for key, value in heads.items() if key.startswith(name)}
        question, answer, reply = (tokenize(request.get(part, "")) for part in ("question", "answer", "reply"))
        tokens = stance_layout(reply) if name == "stance" else match_layout(question, answer, reply)
        probe["logits"] = [round(value, 3) for value in logits(weights, head, [tokens])[0].tolist()]
    path.write_text(json.dumps(probes, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    tokenizer, weights = encoder.load_tokenizer(), encoder.load_weights()
    path = HERE / "heads.safetensors"

    def tokenize(text: str) -> list[int]:
        return tokenizer.encode(text).ids

    for name in sys.argv[1:] or HEADS:
        random.seed(1)
        torch.manual_seed(1)
        head = train(weights, HEADS[name](tokenize), EPOCHS[name], LEARNING_RATES[name])
        trained = {f"{name}.{key}": tensor.detach().half() for key, tensor in head.items()}
        others = {key: tensor for key, tensor in load_file(path).items() if not key.startswith(name)}
        save_file(others | trained, path)
    write_probes(weights, tokenize, load_file(path))
    (HERE / "encoder.json").write_text(json.dumps(encoder.listing(), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
