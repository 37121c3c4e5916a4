"""Finished matches whose host pasted the whole channel every round, in the first release's format."""

import json
import time
from random import Random

from tests.paths import SAVES

NAMES = ("Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal")
ORDERS = ("shoot, paint", "Action: Jump\nMove: Mid-Left", "swipe and go deep right", "assist, buy 1")
ASIDES = ("lol", "😭", "🔥🔥", "ngl", "tbh", "??", "— wait", "won’t", "gg", "https://tenor.com/view/")


def chat(dice, words, began, messages):
    """As Discord copies it. The words are drawn at random, so it repeats itself less than real talk."""
    for number in range(messages):
        at = time.strftime("%d/%m/%Y %H:%M", time.gmtime(began + 40 * number))
        said = [*dice.choices(words, k=min(60, 1 + int(dice.expovariate(1 / 11)))), dice.choice(ASIDES)]
        yield f"{dice.choice(NAMES)} — {at}\n{dice.choice(ORDERS) if dice.random() < 0.1 else ' '.join(said)}\n"


def long_match(seed, messages):
    """The text of a match with so many messages a round."""
    words = [*(SAVES.parent.parent / "LICENSE").read_text().lower().split(), *NAMES]
    dice, saved = Random(seed), json.loads((SAVES / "match-1.json").read_text(encoding="utf-8"))
    log, channel = [], ""
    for step in saved["log"][: saved["cursor"]]:
        if step["step"] == "resolve":
            channel += "".join(chat(dice, words, step["at"] - 86_400 * (9 - step["round"]), messages))
            source = {"round": step["round"], "utc_offset": 0, "onto": None, "label": ""}
            log.append({"step": "paste", "at": step["at"], **source, "text": channel})
        log.append(step | {"title": f"Match {seed}"} if step["step"] == "set-up" else step)
    return json.dumps(saved | {"log": log, "cursor": len(log), "drafts": {}}, ensure_ascii=False)
