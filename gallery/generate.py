"""Answers one of `demur batch`'s request files with Transformers on the CPU: generate.py REQUESTS RESULTS

It runs the published weights in float32, and always takes the likeliest token. If it is stopped, the same
command goes on from there.
"""

import json
import os
import sys

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

REVISIONS = {
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
    "HuggingFaceTB/SmolLM2-360M-Instruct": "a10cc1512eabd3dde888204e902eca88bddb4951",
    "allenai/OLMo-2-0425-1B-Instruct": "48d788eca847d4d7548f375ad03d3c9312f6139e",
    "ibm-granite/granite-4.0-350m": "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2",
}
BATCH_TOKENS = 12000  # bounds the memory of a batch's cache

Tokens = list[int]
Reply = list[tuple[int, float]]  # each token, with its log-probability


@torch.inference_mode()
def generate(model, prompts: list[Tokens], most: int, ends: set[int]) -> list[Reply]:
    """The prompts' common start is computed once. Padding goes between it and the rest, and is masked."""
    shared = len(os.path.commonprefix([prompt[:-1] for prompt in prompts]))
    cache = model(torch.tensor([prompts[0][:shared]]), use_cache=True, logits_to_keep=1).past_key_values
    cache.batch_repeat_interleave(len(prompts))
    longest = max(map(len, prompts))
    tokens = torch.tensor([[0] * (longest - len(p)) + p[shared:] for p in prompts])
    mask = torch.tensor([[1] * shared + [0] * (longest - len(p)) + [1] * (len(p) - shared) for p in prompts])
    replies: list[Reply] = [[] for _ in prompts]
    rows = torch.arange(len(prompts))
    for _ in range(most):
        positions = (mask.cumsum(1) - 1)[:, -tokens.shape[1] :]
        logits = model(
            tokens, attention_mask=mask, position_ids=positions, past_key_values=cache, logits_to_keep=1
        ).logits
        logprobs, chosen = logits[:, -1].float().log_softmax(-1).max(-1)
        for row, token, logprob in zip(rows.tolist(), chosen.tolist(), logprobs.tolist()):
            replies[row].append((token, logprob))
        going = torch.tensor([at for at, token in enumerate(chosen.tolist()) if token not in ends])
        if len(going) == 0:
            break
        if len(going) < len(rows):
            cache.batch_select_indices(going)
        rows, tokens = rows[going], chosen[going, None]
        mask = torch.nn.functional.pad(mask[going], (0, 1), value=1)
    return replies


def completion(tokenizer, body: dict, prompt: Tokens, reply: Reply, ends: set[int]) -> dict:
    ended = reply[-1][0] in ends
    said = reply[:-1] if ended else reply
    choice = {
        "message": {"role": "assistant", "content": tokenizer.decode([token for token, _ in said])},
        "finish_reason": "stop" if ended else "length",
    }
    if body.get("logprobs"):
        choice["logprobs"] = {"content": [{"token": tokenizer.decode(t), "logprob": p} for t, p in said]}
    return {
        "model": body["model"],
        "choices": [choice],
        "usage": {"prompt_tokens": len(prompt), "completion_tokens": len(reply)},
    }


def lines_of(path: str) -> list[dict]:
    if not os.path.exists(path):
        return []
    with open(path, encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def main(requests_path: str, results_path: str) -> None:
    answered = {result["custom_id"] for result in lines_of(results_path)}
    requests = [request for request in lines_of(requests_path) if request["custom_id"] not in answered]
    if not requests:
        return
    first = requests[0]["body"]
    name, revision = first["model"], REVISIONS[first["model"]]
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = AutoModelForCausalLM.from_pretrained(name, revision=revision, dtype=torch.float32)
    ends = {tokenizer.eos_token_id}
    for request in requests:
        request["prompt"] = tokenizer.apply_chat_template(
            request["body"]["messages"],
            add_generation_prompt=True,
            return_dict=False,
            **first.get("chat_template_kwargs", {}),
        )
    requests.sort(key=lambda request: len(request["prompt"]))
    size = BATCH_TOKENS // len(requests[len(requests) // 2]["prompt"])
    with open(results_path, "a", encoding="utf-8") as file:
        for start in range(0, len(requests), size):
            batch = requests[start : start + size]
            replies = generate(model, [request["prompt"] for request in batch], first["max_tokens"], ends)
            for request, reply in zip(batch, replies):
                body = completion(tokenizer, request["body"], request["prompt"], reply, ends)
                result = {"custom_id": request["custom_id"], "response": {"status_code": 200, "body": body}}
                print(json.dumps(result), file=file, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
