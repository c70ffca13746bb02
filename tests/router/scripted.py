"""A call straight on the router, with a scripted model, and tools and speech that take no time."""

import itertools
import json
import re
from collections import deque

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.checkpoint import Checkpoint
from onevoice.router.items import ToolOutput
from onevoice.router.router import Router
from onevoice.tools.languages import language_of
from onevoice.tools.record import Record
from onevoice.tools.result import Result
from tests.router.setting import MODELS, SECRET

ANSWER = "Here is all that I have to say about that."
BUILT_IN = frozenset({"record_answer", "grade_answer", "do_again", "read_back_again", "end_call"})
FAILS = object()  # a step: the response fails
UNTRANSCRIBED = object()  # a turn's words: they do not come
HANGS = None  # a tool's result: it does not come


def tool(name, **arguments):
    """A step of one tool call. Steps can be added together, to make one response."""
    return [(name, arguments)]


def verdict(word):
    return tool("record_answer", verdict=word)


class Call:
    """With no step left, the model gives ANSWER and then any words that it has been told to say."""

    def __init__(self, rules, *, models=("realtime",), results=None, started=None, job=1, now=1000.0):
        self.rules, self.models, self.results, self.job = rules, models, results or {}, job
        self.record, self.now = {"term": 36}, now
        self.commands, self.heard, self.voice_failures = [], [], 0
        self.cuts, self._playing = 0, None  # so many speeches play until `speak_over` cuts them
        self._steps, self._events, self._texts, self._ids = deque(), deque(), {}, itertools.count()
        languages = [language_of(tag) for tag in rules.language_tags]
        self.router = Router(
            rules, Record(lambda: self.record), self._documents, languages, seed=f"job{job}", now=self.now
        )
        self._agent = e.AgentChanged("desk", BUILT_IN | rules.tools.keys() - rules.router_only, BUILT_IN)
        chosen = e.ModelsChosen(tuple(MODELS[name] for name in models))
        self.tell(chosen, e.AgentChanging(), started or e.Started(), self._agent)

    def of(self, kind):
        return [command for command in self.commands if isinstance(command, kind)]

    @property
    def ran(self):
        return [run.name for run in self.of(c.RunTool)]

    @property
    def outputs(self):
        return [added.item.text for added in self.of(c.AddItem) if isinstance(added.item, ToolOutput)]

    def turn(self, words, *steps, wait=5, edited=None):
        """The caller speaks, and the model takes these steps. Returns what the caller heard."""
        before, item_id = len(self.heard), self._new_id()
        self._steps += steps
        self.tell(
            e.CallerStarted(cancels=False),
            e.CallerFinished(item_id, answered=False),
            *([] if words is UNTRANSCRIBED else [e.CallerTranscribed(item_id, words, edited)]),
        )
        self.wait(wait)
        assert not self._steps, "the model was not asked for every step"
        return self.heard[before:]

    @property
    def playing(self):
        return self._texts[self._playing]

    def speak_over(self, characters, words, *steps):
        self.tell(e.CallerStarted(cancels=False))
        self.tell(e.SpeechPlayed(self._playing, self.playing[:characters].rpartition(" ")[0], True, 1))
        self.turn(words, *steps)

    def wait(self, seconds):
        end = self.now + seconds
        while (deadline := self.router.view.deadline) is not None and deadline <= end:
            self.now = deadline
            self.tell(e.TimePassed())
        self.now = end

    def next_job(self, *, same_call=True):
        entries = [log.entry for log in self.of(c.Log)]
        saved = Checkpoint.load(json.loads(json.dumps(self.router.view.checkpoint().to_json())), entries)
        started = e.Started(tuple(self.router.view.items.values()), saved, same_call)
        return Call(
            self.rules,
            models=self.models,
            results=self.results,
            started=started,
            job=self.job + 1,
            now=self.now,
        )

    def tell(self, *events):
        self._events += events
        while self._events:
            for command in self.router.handle(self._events.popleft(), self.now):
                self.commands.append(command)
                self._events += self._obey(command)

    def _documents(self, facts, _):
        return {"terms": SECRET} if "verified" in facts else {}

    def _new_id(self):
        return f"id{self.job}_{next(self._ids)}"

    def _obey(self, command):
        match command:
            case c.AddItem():
                yield e.ItemAccepted(command.item.id)
            case c.Request():
                yield from self._respond(command)
            case c.Play() if self.voice_failures:
                self.voice_failures -= 1
                yield e.SpeechPlayed(command.item_id, "", interrupted=True, failed=True)
            case c.Play() if self.cuts:
                self.cuts, self._playing = self.cuts - 1, command.item_id
            case c.Play():
                self.heard.append(self._texts[command.item_id])
                yield e.SpeechPlayed(command.item_id, self.heard[-1], seconds=2)
            case c.HandOff():
                yield self._agent
            case c.PrepareTool():
                values = self.rules.tool(command.name).prepare(self.record, command.arguments)
                yield e.ToolFinished(command.run_id, Result(value=values))
            case c.RunTool():
                result = self.results.get(command.name, Result(text=f"The outcome of {command.name}."))
                if result is not HANGS:
                    yield e.ToolFinished(command.run_id, result(command) if callable(result) else result)

    def _respond(self, request):
        response_id, step = self._new_id(), self._step(request)
        yield e.ResponseStarted(response_id, request.request_id)
        if isinstance(step, str):
            self._texts[item_id := self._new_id()] = step
            yield e.SpeechGrew(response_id, item_id, step, complete=True)
        for name, given in step if isinstance(step, list) else ():
            yield e.ToolCalled(response_id, self._new_id(), self._new_id(), name, json.dumps(given), given)
        yield e.ResponseEnded(response_id, "failed" if step is FAILS else "completed")

    def _step(self, request):
        if isinstance(request, c.Say):
            return request.text
        if isinstance(request, c.RequestOutOfBand):
            return FAILS if request.may_call_tools else _dictated(request.instructions)  # no drafts
        if self._steps:
            return self._steps.popleft()
        items = reversed(self.router.view.items.values())
        notes = list(itertools.takewhile(lambda item: getattr(item, "role", "") != "assistant", items))
        return f"{ANSWER} {_dictated(*(getattr(note, 'text', '') for note in reversed(notes)))}".strip()


def _dictated(*texts):
    return " ".join(map(json.loads, re.findall(r'^Say: (".*")$', "\n".join(texts), re.MULTILINE)))
