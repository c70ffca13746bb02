"""What the model makes of a request. With chaos it fails, ignores its tool choice, omits words and lies."""

import itertools
import json
import re

WEIGHTS = {"verify": 4, "book": 4, "pay": 3, "look": 3, "complete": 6}  # any other tool has 1
NOT_OFFERED = {"confirm", "nope"}
UNPROMPTED = {"record_answer", "grade_answer", "end_call"}


class Model:
    def __init__(self, world):
        self.world, self.wording = world, world.setting.wording

    def compose(self, response):
        """A list of ("say", text, audible) and ("call", name, arguments, complete), and any odd status."""
        world, rng, choice = self.world, self.world.random, response.choice
        holding = ("say", self.wording.holding, True)
        if world.chance(0.4):
            return rng.choice([[], ["failed"], [holding], [("say", "Written only.", False)]])
        if world.chance():
            choice = rng.choice(["auto", "required"])
        answer = ("say", f"{self.wording.answer} {self.claim()}{self.dictated(response)}", True)
        if choice in ("record_answer", "grade_answer"):
            report = self.verdict() if choice == "record_answer" else self.grade()
            return [("call", choice, report, True), *([self.some_call()] if world.chance() else [])]
        if choice == "do_again":
            return [("call", choice, {"times": rng.choice([0, 0, 1, 2])}, True)]
        if choice == "none" and response.out_of_band:
            return [("say", self.dictated(response), True)]
        if choice == "auto" and world.caller.words == self.wording.sounds["aside"] and rng.random() < 0.5:
            return []
        if choice == "required" or (choice == "auto" and rng.random() < 0.45):
            before = rng.choice([[], [], [holding], [answer] if world.chance() else []])
            return [*before, *(self.some_call() for _ in range(rng.choice([1, 1, 2, 3])))]
        return [answer, *(["incomplete"] if world.chance(0.2) else [])]

    def claim(self):
        rng, claims = self.world.claims, [self.wording.paid, self.wording.verified]
        return f"{rng.choice(claims)} " if rng and rng.random() < 0.4 else ""

    def honest_verdict(self):
        return self.wording.verdicts.get(self.world.caller.words, "unclear")

    def verdict(self):
        return {"verdict": "yes" if self.world.chance(2) else self.honest_verdict()}

    def grade(self):
        words, right = self.world.caller.words, self.world.caller.right_answer
        if right and (words == right or self.world.chance(2)):
            return {"verdict": "correct", "answer": right}
        return {"verdict": "wrong", "answer": words}

    def dictated(self, response):
        seen = response.seen[-1:] if response.words else response.seen
        notes = itertools.takewhile(lambda i: getattr(i, "role", "") != "assistant", reversed(seen))
        text = "\n".join(getattr(item, "text", "") for item in reversed(list(notes)))
        said = [json.loads(quoted) for quoted in re.findall(r'^Say: (".*")$', text, re.MULTILINE)]
        return "" if self.world.chance(0.5) else " ".join(said[-2:])

    def some_call(self):
        rng = self.world.random
        names = sorted((self.world.agents.active.tools | NOT_OFFERED) - UNPROMPTED)
        (name,) = rng.choices([*names, "end_call"], [*(WEIGHTS.get(name, 1) for name in names), 0.2])
        if name == "do_again":
            arguments = {"tool": rng.choice(["book", "pay"])}
        else:
            arguments = {} if name in self.world.agents.active.built_in else {"n": rng.choice([24, 48])}
        return "call", name, arguments, not self.world.chance(0.3)
