"""Onboard's engine as its application sets it up, answering a JSON question to a line.

Its extension is built for Debian's own Python, so this runs there, in a process of its own.
"""

import json
import sys
import time

sys.path.append("/usr/lib/python3/dist-packages/Onboard")
import pypredict

system, user = pypredict.DynamicModel(), pypredict.CachedDynamicModel()
system.load("/usr/share/onboard/models/en_US.lm")
system.smoothing = user.smoothing = "abs-disc"
user.recency_ratio, user.recency_halflife = 0.811, 96
user.recency_smoothing = "jelinek-mercer"
user.recency_lambdas = [0.404, 0.831, 0.444]
both = pypredict.overlay([system, user])


def suggest(text, count):
    began = time.perf_counter()
    context = pypredict.tokenize_context(text)[0]
    words = both.predict(context, count, pypredict.LanguageModel.CASE_INSENSITIVE_SMART)
    return words, time.perf_counter() - began


def learn(text):
    for line in text.splitlines():
        user.learn_tokens(["<s>", *pypredict.tokenize_text(line)[0]])


for question in sys.stdin:
    name, *arguments = json.loads(question)
    print(json.dumps({"suggest": suggest, "learn": learn}[name](*arguments)), flush=True)
