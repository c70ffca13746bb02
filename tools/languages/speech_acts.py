"""What an English utterance does: acknowledge, promise, hold the line, say goodbye, ask for more."""

import re

from onevoice.tools.consent import grammar as g
from onevoice.tools.consent.verdict import opening
from onevoice.tools.consent.wording import normalise, phrases
from onevoice.tools.spoken.language import is_english

_LISTENING = phrases(
    r"i see|i understand|understood|take your time|no rush|no hurry|i will wait|i am here|ha(?:ha)*|ahem"
)
_ACKNOWLEDGEMENT = phrases(
    rf"(?:{g.THANKS}) for (?:waiting|holding|confirming|that|asking|your patience|letting me know)",
    g.THANKS,
    g.HESITATION,
    r"sure thing|of course|all right|got it|no problem|not a problem|no worries|very well|sounds good"
    r"|will do",
    r"(?:good|great) question|i understand|i see"
    r"|(?:i am |i would be )?(?:happy|glad) to(?: help)?(?: with that)?",
    r"i can (?:certainly |definitely )?(?:help(?: you)?(?: with that)?|do that)(?: for you)?",
    r"(?:sorry|apologies)(?: (?:about|for) (?:that|the wait|the delay))?",
    r",|sure|okay|ok|alright|right|great|perfect|certainly|absolutely|understood|excellent|wonderful|well"
    r"|so|and|now|then|please|first",
)
_MOMENT = (
    r"(?:just )?(?:a|one|a few|a couple of) (?:quick |brief |more )?(?:moments?|seconds?|secs?|minutes?|bit)"
)
_WAIT = phrases(
    rf"(?:(?:give me|allow me|wait|(?:this|it|that) (?:will|may|might|should) (?:only |just )?take"
    rf"|i will (?:just )?be) )?{_MOMENT}",
    rf"(?:hold on|hang on|hang tight|hold tight|sit tight|bear with me|stand by|stay on the line"
    rf"|hold(?: the line)?|wait)(?: (?:for )?{_MOMENT})?",
    r"(?:this|it|that) (?:will|should) not take long",
    r"i will be right (?:back|with you)|(?:i am )?(?:still )?(?:on it|working on (?:it|that))"
    r"|almost (?:there|done)|right away|let (?:me|us) see(?= , | $)",
)
_WORK = (
    r"check|double check|look|take a (?:quick )?look|have a (?:quick )?look"
    r"|see (?:if|what|whether|about|when)|find|search|pull|bring up|fetch"
    r"|get(?! back)|grab|retrieve|verify|confirm|review|book|reserve|schedule|reschedule|cancel|update"
    r"|change|process|submit"
    r"|run|calculate|work|figure|set|make|put|place|add|remove|send|transfer|connect|do|take care|handle"
    r"|try|save|record"
    r"|access|open|start|sort|arrange|apply|file|create|finali[sz]e|complete|proceed|move|lock|go ahead"
)
_WORKING = (
    r"checking|looking|searching|pulling|fetching|getting|retrieving|verifying|confirming|booking|scheduling"
    r"|cancell?ing|updating|processing|submitting|running|calculating|transferring|connecting|sending|finding"
)
_SOFTLY = (
    r"(?:(?:just|quickly|now|first|also|go ahead and|go and|need to|have to|try to|be happy to|gladly) ){0,3}"
)
_PROMISE = phrases(
    rf"(?:let me|let us|allow me to|while i|i will|i am going to|i am gonna|i need to) {_SOFTLY}(?:{_WORK})",
    rf"i can {_SOFTLY}(?:check|look|find out|pull)",
    rf"i am {_SOFTLY}(?:{_WORKING})"
    rf"|(?:just |still |now )?(?:{_WORKING})(?= (?:that|it|this|now|for|up|into|on|your|the|you|,) | $)",
)
# Work for another time, or work that waits on the caller, is not owed now.
_NOT_NOW = phrases(
    r"tomorrow(?<!for tomorrow)|later|next time"
    r"|(?:with)?in (?:the next|\w+ (?:business )?(?:hours?|days?|weeks?))|once|as soon as|whenever"
    r"|after (?:you|we|the call|this call)|make sure|(?:a|an) (?:reminder|email|text|letter)",
    r"(?:if|when) you(?! are eligible| qualify| have any (?:appointments|bookings))"
    r"|by (?:email|post|mail|text)|do my best",
)
# Content tacked on to a promise with no punctuation between them.
_ANSWER = re.compile(r"\b(?:(?:if|whether|what|when|where|which|how|while|that(?= the| your))\b.*)")
_STATES = phrases(r"is|are|was|shows?|says|comes to|looks like|you have|i found|costs")
_ASKS = phrases(
    r"\?|(?:can|could|would|may) (?:you|i)|(?:tell|give) me(?! a | one | just )|let me know"
    r"|please (?:say|provide|confirm|spell)|i will need your"
    r"|(?:get|take|grab|have) your (?:full )?(?:name|date of birth|phone number|email)"
)
_FAREWELL = phrases(
    r"(?<!say )(?:good ?bye|bye|farewell|good night)|take care(?! of| not| to| when)|safe travels"
    r"|all the best",
    r"(?:have|enjoy) (?:a|an|your|the) (?:[a-z]+ ){0,4}(?:day|evening|night|weekend|afternoon|morning|one"
    r"|trip|week)(?= , | $| now | and | good| bye )",
    r"(?:see|talk to|speak to|speak with) you (?:soon|then|later|next time|tomorrow|on [a-z]+)|talk soon",
)
_LOOKUP = re.compile(r"(?i)\b(?:check|look|see|find|search|pull|fetch|moment|sec|minute|hold|hang|bear|wait)")
_SIGN_OFF = re.compile(r"(?:thank you|thanks) for (?:calling|your call|your time)(?: [a-z]+){0,4} (?:, )?$")
# The start of a promise, while the text is still arriving.
_UNFINISHED = re.compile(
    rf"(?:(?:let(?: me| us)?|i(?: will| am(?: going(?: to)?)?)?) {_SOFTLY}(?:go |go ahead )?"
    r"|(?:give(?: me)? )?(?:just )?(?:a |one )?|hang |bear (?:with )?|thank |no |of |all |got )$"
)
# Punctuation that ends no clause: before a name, and inside a date.
_NAME = re.compile(r", (?:(?:Mr|Mrs|Ms|Dr)\.? )?[A-Z][a-z]+(?: [A-Z][a-z]+)?(?=[.,!])")
_IN_A_PHRASE = re.compile(
    r"(?<=day),(?= [A-Z]| the)|(?:(?<=\d)|(?<=\d[a-z]{2})),(?= \d{4}| at)|(?<=\b[DM]r)\."
)


HOLDING_CHARACTERS = 60  # in a language whose holding phrases we cannot recognise


class SpeechActs:
    def __init__(self, code: str) -> None:
        self._code = code

    def is_backchannel(self, said: str) -> bool:
        return is_backchannel(said)

    def is_holding(self, said_so_far: str) -> bool:
        return is_holding(said_so_far)

    def only_holds(self, said: str) -> bool:
        """Whether a response that was asked for a holding phrase gave nothing else."""
        return is_holding(said) if self._code == "en" else len(said) <= HOLDING_CHARACTERS

    def is_promise(self, said: str) -> bool:
        return is_promise(said)

    def ends_in_promise(self, said: str, *, lookup: bool = False) -> bool:
        return ends_in_promise(said, lookup=lookup)

    def is_farewell(self, said: str) -> bool:
        return is_farewell(said)

    def may_end_call(self, said: str) -> bool:
        """Whether these words will do as the last of a call."""
        return is_farewell(said) if is_english(said, self._code) else bool(said) and "?" not in said


def is_backchannel(said: str) -> bool:
    """Only noise or an acknowledgement: nothing that could change or stop a queued write."""
    text = g.NO_OBJECTION.sub(", ", _LISTENING.sub(", ", normalise(said)))
    return not opening(text)[1] and not g.NO.search(text)


def asks_more(said: str) -> bool:
    """Whether an answer to a read-back holds anything beyond the yes or no. True when unsure."""
    bare = re.sub(
        r"\b(?:that|it|this) is (?:not (?:quite )?(?:right|correct|it)|wrong|incorrect) ", "", normalise(said)
    )
    return not is_english(said) or bool(opening(g.NO.sub("", g.NO_OBJECTION.sub("", bare)))[1])


def is_promise(agent_said: str) -> bool:
    """The utterance announces work or asks the caller to wait, and neither answers nor asks anything."""
    kinds = _kinds(agent_said)
    return "promise" in kinds and "content" not in kinds


def ends_in_promise(agent_said: str, *, lookup: bool = False) -> bool:
    """The last sentence announces work. With `lookup`, only work that is to find an answer."""
    last = re.split(r"(?<=[.!?])\s+", agent_said.strip())[-1]
    return is_promise(last) and (not lookup or bool(_LOOKUP.search(last)))


def is_holding(agent_said_so_far: str) -> bool:
    """Nothing so far but acknowledgement, filler or a promise."""
    return "content" not in _kinds(agent_said_so_far)


def is_farewell(agent_said: str) -> bool:
    text = normalise(agent_said)
    if "?" in text:
        return False
    ending = " ".join(text.split()[-16:]) + " "
    return bool(_FAREWELL.search(ending) or _SIGN_OFF.search(ending))


def _kinds(said: str) -> set[str]:
    text = normalise(_IN_A_PHRASE.sub("", _NAME.sub("", said)))
    if _ASKS.search(text):
        return {"content"}
    return {_kind(clause, text.endswith(clause)) for clause in text.split(", ")}


def _kind(clause: str, last: bool) -> str:
    kind, position = "filler", 0
    while position < len(clause):
        if promise := _PROMISE.match(clause, position):
            rest = clause[promise.end() :]
            embedded = promise[0].startswith(("let me see", "i will see", "let us see"))
            answers = not embedded and _STATES.search(_ANSWER.sub("", rest))
            return "content" if answers or _NOT_NOW.search(rest) else "promise"
        if match := _WAIT.match(clause, position):
            kind = "promise"
        elif not (match := _ACKNOWLEDGEMENT.match(clause, position)):
            return kind if _UNFINISHED.match(clause, position) and last else "content"
        position = match.end()
    return kind
