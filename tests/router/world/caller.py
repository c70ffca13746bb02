"""The caller and their page. Each turn may also bring a lost socket, a reload, a notice or a crash."""

from onevoice.router import events as e


class Caller:
    def __init__(self, world):
        self.world, self.wording = world, world.setting.wording
        self.turns_left = world.random.randint(2, 6 if world.setting.has("later_call") else 9)
        self.away = False
        self.words = ""  # the latest that reached the model
        self.right_answer = None  # to the latest quiz question
        self.quizzed = False  # that question is the last thing that they heard
        self.statements = 0
        self.sounds_left = 12 if world.setting.has("line") else 0

    def hear(self, text):
        answers = [answer for question, answer in self.wording.quiz.items() if question in text]
        self.quizzed = bool(answers)
        self.right_answer = answers[0] if answers else self.right_answer

    def speech_began(self, speech):
        """A speakerphone may send it back, and its listener may make any kind of sound over it."""
        world, rng = self.world, self.world.random
        if self.sounds_left and rng.random() < 0.5:
            self.sounds_left -= 1
            kind = rng.choice(["echo", "echo", *self.wording.sounds])
            words = self.wording.sounds.get(kind, " ".join(speech.text.split()[:3]))
            world.later(rng.uniform(0.01, 1.9), self.make_sound, kind, words, speech)

    def make_sound(self, kind, words, over=None):
        world = self.world
        if kind == "echo" and (over not in world.playback.queue or world.setting.is_holding(over.text)):
            return
        if not (self.away or world.muted or world.over) and world.router.view.connected:
            world.provider.hear(words, world.random.uniform(0.1, 1.5), kind)

    def take_turn(self):
        world, rng = self.world, self.world.random
        if world.over or not self.turns_left:
            return
        if self.away or world.muted or world.provider.hearing:
            world.later(1, self.take_turn)
            return
        self.turns_left -= 1
        hasty = world.chance(2.5)
        length, pause = rng.uniform(0, 1.5), rng.uniform(0.05, 3) if hasty else 40
        world.later(length + pause, self.take_turn)
        self.plan_mishaps()
        words = rng.choice([*self.wording.verdicts, *[self.wording.yes] * 4])
        if self.right_answer and rng.random() < (0.7 if self.quizzed else 0.1):
            words = self.right_answer
        if world.setting.has("page") and rng.random() < 0.2:
            self.call_from_page()
        elif rng.random() < 0.1:
            self.words = words
            world.tell(e.CallerTyped(world.new_id("typed"), words))
        elif world.router.view.connected:
            world.provider.hear(words, length, "listening" if words in ("hmm", self.wording.yes) else "turn")

    def plan_mishaps(self):
        world, rng, has = self.world, self.world.random, self.world.setting.has
        if world.chance(0.5):
            world.provider.later(rng.uniform(0, 3), world.provider.drop)
        if world.chance(0.5):
            world.later(rng.uniform(0, 4), self.reload)
        if has("page") and rng.random() < 0.15:
            world.later(rng.uniform(0, 4), self.call_from_page)
        if has("statements") and rng.random() < 0.3:
            world.later(rng.uniform(0, 8), self.require_statement)
        if has("line") and rng.random() < 0.3:
            kind, at = rng.choice(list(self.wording.sounds)), rng.uniform(0, rng.choice([3, 20]))
            for again in range(6 if kind == "no_words" else 1):
                world.later(at + 2.6 * again, self.make_sound, kind, self.wording.sounds[kind])
        if has("crashes") and rng.random() < 0.3:
            world.later(rng.uniform(0, rng.choice([3, 8])), world.crash)
        if not self.turns_left and rng.random() < 0.1:
            world.later(rng.uniform(0, 4), world.close)

    def call_from_page(self):
        world, rng = self.world, self.world.random
        name = rng.choice([name for name, rule in world.setting.rules.tools.items() if rule.page])
        if name in world.agents.active.tools and not (world.over or self.away):
            world.tell(e.PageCalled(world.new_id("page"), name, {"n": rng.choice([24, 48])}))

    def require_statement(self):
        if not self.world.over:
            self.statements += 1
            self.world.tell(e.ReplyRequested(required=self.wording.statement.format(100 + self.statements)))

    def reload(self):
        if not (self.away or self.world.over):
            self.away = True
            self.world.tell(e.CallerLeft())
            self.world.later(self.world.random.uniform(0.5, 8), self.come_back)

    def come_back(self):
        self.away = False
        self.world.tell(e.CallerReturned())
