"""The calls that are priced: what the caller says in each turn, and what every side must answer."""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from onevoice.local.realtime import Json

BLOCK = 20  # turns, which have 5 questions, 2 bookings, 2 read-backs with their answers, and 3 quiz answers
GREETING = "Thank you for calling the Harbour Home Store. How can I help you today?"
PROMPT = """\
You answer the phone for the Harbour Home Store, which sells household goods, repairs them, and lets its
customers pay in monthly instalments. Be warm and brief: one or two short sentences, with no lists.
Answer questions on goods, delivery, returns and payments from the store's documents, and never guess.
You can book a repair visit, and move the day on which a customer's instalment is taken.
A customer who wants a voucher can take the store's quiz. Start it when they ask for it.
If you cannot help, say so, and suggest that they visit the store.
"""
READ_BACK = "Your instalment moves to day {} of each month"
CONFIRMED, ANYTHING_ELSE = "That's confirmed.", "Is there anything else that I can do for you?"
IS_THAT_CORRECT, YES = "Is that correct?", "Yes, that's correct."
REMEMBERED = "Pemberton"

FAQ = {  # for each entry: how a caller asks, and the answer
    "How long does delivery take?": (
        "I was wondering how long it usually takes you to deliver something.",
        "Most orders arrive within three working days, and large items can take up to two weeks.",
    ),
    "What does delivery cost?": (
        "And do I have to pay anything for the delivery?",
        "Delivery is free for orders over 50 dollars, and costs 6 dollars for anything smaller.",
    ),
    "Can I return an item?": (
        "What happens if I get it home and don't like it?",
        "You can return anything unused within 30 days, as long as you have the receipt or the order number.",
    ),
    "How long does a refund take?": (
        "How long would I have to wait for my money back?",
        "A refund goes back to the card that you paid with, and usually shows within five working days.",
    ),
    "When is the store open?": (
        "Can you tell me what time you're open on the weekend?",
        "The store is open from nine to six on weekdays, and from ten to four on Saturdays and Sundays.",
    ),
    "Is there parking?": (
        "Is there anywhere to park if I come by car?",
        "There is free parking behind the store for two hours, with wider spaces beside the entrance.",
    ),
    "Can I pay off my plan early?": (
        "Am I allowed to pay off the whole thing early?",
        "You can pay off your plan at any time with no fee, and you save the interest still to come.",
    ),
    "What if I miss an instalment?": (
        "What would happen if I missed one of the payments?",
        "We try the payment again after five days, and there is a fee of 10 dollars if it fails once more.",
    ),
    "What does the warranty cover?": (
        "I'd like to know what the warranty actually covers.",
        "The warranty covers faults in parts and workmanship, but not accidents or ordinary wear.",
    ),
    "What does a repair visit cost?": (
        "How much do you charge for somebody to come out?",
        "A visit is free under warranty. Otherwise it costs 45 dollars, which includes an hour of work.",
    ),
    "Do you take away old appliances?": (
        "Would you take my old one away when you deliver?",
        "We take away one old appliance for each new one, provided that it is unplugged and empty.",
    ),
    "Do you match prices?": (
        "If I see it cheaper somewhere else, will you match that?",
        "We match the price of any local store for the same model, up to 14 days after you buy.",
    ),
    "Do gift cards expire?": (
        "I've got an old gift card here, do those run out?",
        "Gift cards never expire, and you can use them in the store, on the phone or on our website.",
    ),
    "Do you install what you sell?": (
        "Can your people put it in for me as well?",
        "We install washers, dryers and cookers on the day of delivery, if you ask for that when you order.",
    ),
    "Can I collect an order?": (
        "Could I just come and pick it up myself instead?",
        "You can collect an order from the desk by the entrance, two hours after you have placed it.",
    ),
}
SMALL_TALK = (
    ("Thanks, that's really helpful.", "You're very welcome. What else would you like to know?"),
    ("Sorry, it's been one of those days.", "No need to apologise at all. We can go at your own pace."),
    ("We've only just moved house, so everything is still in boxes.",
     "Congratulations on the move. That is a lot of work, so I'm glad to take something off your list."),
    ("Okay, that makes sense.", "Good. Just tell me if anything is unclear."),
    ("My sister told me about you, she buys everything there.",
     "That's lovely to hear. Please thank her for recommending us."),
    ("It hasn't stopped raining here all week.",
     "That sounds dreary. I hope that it clears up for the weekend."),
    ("You're a lot quicker than the last place I called.",
     "That's kind of you to say. What's next on your list?"),
)  # fmt: skip
QUIZ = (  # the question, its answer, and a wrong one
    ("Which planet is closest to the sun?", "Mercury", "Venus"),
    ("Which gas do we need to breathe?", "oxygen", "helium"),
    ("What is the capital of France?", "Paris", "Lyon"),
    ("Which ocean is the largest?", "Pacific", "Atlantic"),
    ("Which metal is a kettle's wiring made of?", "copper", "lead"),
    ("Which animal is the tallest?", "giraffe", "elephant"),
    ("Which month comes after June?", "July", "August"),
    ("What colour do blue and yellow make?", "green", "purple"),
    ("Which country has the pyramids of Giza?", "Egypt", "Greece"),
    ("What do bees make?", "honey", "silk"),
    ("Which instrument has black and white keys?", "piano", "violin"),
    ("Which season comes after summer?", "autumn", "spring"),
    ("Which fruit is cider made from?", "apples", "pears"),
    ("Which planet has the widest rings?", "Saturn", "Mars"),
    ("What is frozen water called?", "ice", "steam"),
)
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")


class Kind(Enum):
    SMALL_TALK = auto()
    QUESTION = auto()
    BOOKING = auto()
    REQUEST = auto()  # for a change, which is read back
    YES = auto()
    NO = auto()
    QUIZ = auto()  # the caller asks for it
    QUIZ_ANSWER = auto()


@dataclass(frozen=True)
class Fact:
    """Something that a model can say only if its request holds `source`."""

    asked: str
    source: str
    answer: str


@dataclass(frozen=True)
class Turn:
    kind: Kind
    said: str
    own_words: str = ""  # the model's
    fixed_words: str = ""  # that follow them: a read-back, a grade or a quiz question
    fact: Fact | None = None
    arguments: Json = field(default_factory=dict)  # of its tool

    @property
    def reply(self) -> str:
        return " ".join(filter(None, (self.own_words, self.fact and self.fact.answer, self.fixed_words)))


EARLIER_CALL = [Turn(Kind.SMALL_TALK, "Oh, I have the wrong number.", "Not to worry.")]


def faq_facts() -> list[Fact]:
    return [Fact(asked, answer, answer) for asked, answer in FAQ.values()]


def quiz_of(length: int) -> Sequence[tuple[str, str, str]]:
    return QUIZ[: 3 * length // BLOCK]


def call(length: int, facts: Sequence[Fact], chance: random.Random) -> list[Turn]:
    """The last turn asks for something that the caller said in the second."""
    blocks, quiz = length // BLOCK, quiz_of(length)
    asked = itertools.cycle(chance.sample(facts, len(facts)))
    talk = itertools.cycle(chance.sample(SMALL_TALK, len(SMALL_TALK)))
    scenes = [
        *([Turn(Kind.QUESTION, fact.asked, fact=fact)] for fact in itertools.islice(asked, 5 * blocks)),
        *([_booking(number)] for number in range(2 * blocks)),
        *_changes(2 * blocks, asked, chance),
        list(_quiz(quiz, chance)),
    ]
    scenes += [[Turn(Kind.SMALL_TALK, *next(talk))] for _ in range(length - 3 - sum(map(len, scenes)))]
    chance.shuffle(scenes)
    name = Fact("", REMEMBERED, f"You told me that it was {REMEMBERED}.")
    return [
        Turn(
            Kind.SMALL_TALK,
            "Hi there, I've got a few things to sort out.",
            "Of course. Where shall we start?",
        ),
        Turn(
            Kind.SMALL_TALK,
            f"Well, I spoke to one of your managers last week, a Mrs {REMEMBERED}.",
            "Thank you for letting me know. What can I do for you?",
        ),
        *itertools.chain(*scenes),
        Turn(Kind.SMALL_TALK, "Before I go, what was the name of that manager I mentioned?", fact=name),
    ]


def _booking(number: int) -> Turn:
    day, hour = DAYS[number % len(DAYS)], 9 + number // len(DAYS)
    return Turn(
        Kind.BOOKING,
        f"Could you send somebody to do a repair on {day} at {hour} in the morning?",
        f"Your repair visit is booked for {day} at {hour} in the morning. The engineer will ring you first.",
        arguments={"day": day, "hour": hour},
    )


def _changes(count: int, asked: Iterator[Fact], chance: random.Random) -> Iterator[list[Turn]]:
    """Of five answers, three are a plain yes, one is a yes with a question, and one is a no."""
    answers = itertools.cycle(["yes", *chance.sample(["question", "no"], 2), "yes", "yes"])
    for day, answer in zip(range(3, 3 + count), answers, strict=False):
        arguments = {"day": day}
        request = Turn(
            Kind.REQUEST,
            f"I'd like to move my instalment to day {day} of the month, please.",
            fixed_words=f"To confirm: {READ_BACK.format(day)}. {IS_THAT_CORRECT}",
            arguments=arguments,
        )
        if answer == "no":
            reply = "No problem, I will leave it as it is. What would you like to do instead?"
            yield [request, Turn(Kind.NO, "No, actually, leave it where it is.", reply)]
        elif answer == "question":
            fact = next(asked)
            said = f"{YES} {fact.asked}"
            yield [request, Turn(Kind.YES, said, CONFIRMED, fact=fact, arguments=arguments)]
        else:
            reply = f"{CONFIRMED} {ANYTHING_ELSE}"
            yield [request, Turn(Kind.YES, YES, reply, arguments=arguments)]


def _quiz(questions: Sequence[tuple[str, str, str]], chance: random.Random) -> Iterator[Turn]:
    """A third of the answers are wrong."""
    count = len(questions)
    wrong = chance.sample(range(count), count // 3)
    yield Turn(
        Kind.QUIZ, "Can I have a go at that quiz for the voucher?", "Of course, here we go.", questions[0][0]
    )
    following = [
        *(each[0] for each in questions[1:]),
        f"You got {count - len(wrong)} of {count}, so you have passed.",
    ]
    for number, (_, right, other) in enumerate(questions):
        answer, grade = (other, "That's not it.") if number in wrong else (right, "That's right.")
        arguments = {"answer": answer, "verdict": "wrong" if number in wrong else "correct"}
        yield Turn(
            Kind.QUIZ_ANSWER, f"I think it's {answer}.", "", f"{grade} {following[number]}", None, arguments
        )
