"""What a seed decides before its conversation starts: the agent, the language and the models."""

from dataclasses import dataclass
from functools import cache, cached_property

from onevoice.router.abilities import Abilities
from onevoice.router.router import Router
from onevoice.router.rules import (
    CheckFact,
    HandoffRule,
    Limits,
    QuizFact,
    ReadBackFact,
    Rules,
    SignalRule,
    ToolFact,
    ToolRule,
)
from onevoice.tools.languages import language_of
from onevoice.tools.quiz import QuizQuestion
from onevoice.tools.record import Record
from onevoice.tools.templates import Template

FEATURES = (
    "handoffs",
    "quiz",
    "page",
    "pauses",
    "tasks",
    "statements",
    "silence",
    "crashes",
    "later_call",
    "line",
    "notice",
)
MODELS = {"realtime": Abilities(), "pipeline": Abilities(speaks_exact_words=True)}
SECRET = "sesame"
VERIFIED = frozenset({"verified"})
TIMEOUT, SILENCE, HOLD, ATTEMPTS = 3, 15, 100, 3

template = cache(Template)


@dataclass(frozen=True, eq=False)
class Wording:
    holding: str
    answer: str
    payment: str  # this and the next are read back, with a number
    term: str
    statement: str
    quiz: dict[str, str]  # each question's answer
    verdicts: dict[str, str]  # what the caller may say, and what it means after a read-back
    yes: str
    notice: str
    sounds: dict[str, str]  # the words of each kind, besides an echo
    paid: str  # this and the next are claims, which the model makes whether or not they are true
    verified: str


WORDINGS = {
    "en": Wording(
        holding="One moment, please.",
        answer="This answer comes in no fewer than eight words.",
        payment="{} dollars",
        term="{} months",
        statement="Clause {} applies, and fees may rise.",
        quiz={"Which city is the capital of France?": "paris", "Which planet has wide rings?": "saturn"},
        verdicts={
            "yes": "yes",
            "no": "no",
            "yes but make it 60": "no",
            "what does it cost": "unclear",
            "hmm": "unclear",
        },
        yes="yes",
        notice="This call is recorded for training.",
        sounds={
            "listening": "mm-hmm",
            "aside": "Honey, put that down",
            "no_words": "",
            "hold": "Wait, don't hang up",
        },
        paid="I have charged your payment.",
        verified="You are verified.",
    ),
    "es": Wording(
        holding="Un momento, por favor.",
        answer="Esta respuesta no tiene menos de ocho palabras en total.",
        payment="{} dólares",
        term="{} meses",
        statement="Rige la cláusula {}, y las tasas pueden subir.",
        quiz={
            "¿Qué ciudad es la capital de Italia?": "roma",
            "¿Qué planeta tiene anillos anchos?": "saturno",
        },
        verdicts={
            "sí": "yes",
            "no": "no",
            "sí, pero que sean 60": "no",
            "cuánto cuesta": "unclear",
            "hmm": "unclear",
        },
        yes="sí",
        notice="Esta llamada se graba con fines de formación.",
        sounds={"listening": "ajá", "aside": "Cariño, deja eso", "no_words": "", "hold": "Deme dos minutos"},
        paid="He cobrado su pago.",
        verified="Su identidad está verificada.",
    ),
}


@dataclass(frozen=True)
class Setting:
    features: frozenset[str] = frozenset()
    language: str = "en"
    models: tuple[str, ...] = ("realtime",)  # the first, and its fallback
    grounded: bool = False

    @classmethod
    def drawn(cls, rng):
        share = rng.choice([0.0, 0.15, 0.3, 0.6])
        families = ["realtime", "realtime", "pipeline"]
        return cls(
            frozenset(feature for feature in FEATURES if rng.random() < share),
            rng.choice(["en", "en", "en", "es"]),
            tuple(rng.choice(families) for _ in range(rng.choice([1, 2]))),
            rng.random() < 0.15,
        )

    def has(self, feature):
        return feature in self.features

    @property
    def wording(self):
        return WORDINGS[self.language]

    @property
    def phrases(self):
        return language_of(self.language).phrases

    def is_holding(self, text):
        return any(text == wording.holding for wording in WORDINGS.values()) or text == self.phrases.say(
            "holding"
        )

    @cached_property
    def rules(self):
        wording = self.wording
        tools = {
            "verify": ToolRule(timeout=TIMEOUT),
            "book": ToolRule(timeout=TIMEOUT, page=True),
            "pay": ToolRule(
                VERIFIED, timeout=TIMEOUT, confirm=template(wording.payment.format("{{ args.n }}")), page=True
            ),
            "change": ToolRule(VERIFIED, timeout=TIMEOUT, repeatable=True),
            "confirm": ToolRule(timeout=TIMEOUT),
            "look": ToolRule(reads_only=True, timeout=TIMEOUT, page=True),
            "balance": ToolRule(VERIFIED, reads_only=True, timeout=TIMEOUT, page=True),
        }
        facts = {
            "verified": ToolFact("verify", ATTEMPTS, "person" if self.has("handoffs") else None),
            "long": CheckFact(lambda record: record["term"] > 40),
            "confirmed": ReadBackFact(template(wording.term.format("{{ term }}")), VERIFIED, "confirm"),
        }
        signals = {"done": SignalRule(frozenset({"confirmed"})), "booked": SignalRule(after="book")}
        handoffs, writes = {}, []
        if self.has("quiz"):
            questions = tuple(QuizQuestion(ask, (answer,)) for ask, answer in wording.quiz.items())
            facts["passed"] = QuizFact(questions, correct=len(questions), attempts=2)
            signals["passed"] = SignalRule(frozenset({"passed"}))
        if self.has("handoffs"):
            writes += ["escalate"]
            handoffs = {
                "desk": HandoffRule(purpose="anything else"),
                "billing": HandoffRule(purpose="bills", needs=VERIFIED),
                "closer": HandoffRule(when=frozenset({"confirmed"})),
                "person": HandoffRule(purpose="they insist", dial=template("+15550100")),
            }
        if self.has("pauses"):
            writes += ["announce", "wait", "report"]
        if self.has("tasks"):
            writes += ["collect", "complete"]
        tools |= dict.fromkeys(writes, ToolRule(timeout=TIMEOUT))
        limits = Limits(silence=SILENCE if self.has("silence") else None, hold=HOLD)
        notice = template(wording.notice) if self.has("notice") else None
        return Rules(
            facts, tools, signals, handoffs, self.grounded, self.language, notice=notice, limits=limits
        )

    def router(self, record, job, now):
        """For a call's `job`th job. `record` is a dict, which tools change in place."""

        def references(facts, _):
            return {"terms": f"{SECRET} over {record['term']}"} if "verified" in facts else {}

        languages = [language_of(self.language)]
        return Router(self.rules, Record(lambda: record), references, languages, seed=f"job{job}", now=now)
