"""Writes deep_reference.json from the original weights. Needs torch and transformers."""

import json
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

NAME = "HuggingFaceTB/SmolLM2-135M"
TEXTS = [
    "I poured myself a cup of",
    "Dear Ms. Okafor,\n\nThank you for your letter of 3 May. I am sorry to",
    "The café’s naïve owner said “no”, and",
    " ".join(f"On day {day} the river rose again and we moved the sheep." for day in range(1, 40)),
]

model = AutoModelForCausalLM.from_pretrained(NAME, dtype=torch.float32)
tokenizer = AutoTokenizer.from_pretrained(NAME)
cases = []
for text in TEXTS:
    tokens = [model.config.bos_token_id, *tokenizer(text).input_ids]
    best = model(torch.tensor([tokens])).logits[0, -1].softmax(0).topk(8)
    probabilities = [round(value, 5) for value in best.values.tolist()]
    cases.append({"text": text, "tokens": best.indices.tolist(), "probabilities": probabilities})
lines = ",\n".join(map(json.dumps, cases))
Path(__file__).with_name("deep_reference.json").write_text(f"[\n{lines}\n]\n")
