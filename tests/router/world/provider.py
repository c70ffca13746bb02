"""The model's end of a connection: in order, with a delay each way, and nothing of a lost one arrives.

A realtime model responds to the caller by itself, and its transcripts come late or never. A pipeline responds
only when it is asked to, has the transcript at once, and can speak exact words. With early replies, a
realtime model also waits to be asked, and may have the transcript and its first response ready.
"""

import json
from dataclasses import dataclass, field

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.items import Message, ToolCall
from tests.router.world.model import Model


def choice_of(request):
    match request:
        case c.RequestOutOfBand():
            return "auto" if request.may_call_tools else "none"
        case c.RequestVerdict():
            return request.tool
        case c.Say():
            return "none"
    return request.tool_choice


@dataclass(eq=False)
class Response:
    id: str
    choice: str
    turn: int
    seen: list  # the items, and any instructions out of band
    out_of_band: bool
    exact: bool  # it carries out a `Say`
    automatic: bool
    words: str  # the instructions that hold them, if it is to say fixed words and no more
    early: bool = False  # the model keeps nothing of it, although the router asked for an ordinary one
    calls: list = field(default_factory=list)
    status: str | None = None
    reported: bool = False


class Provider:
    def __init__(self, world):
        self.world, self.model = world, Model(world)
        self.family = world.setting.models[0]
        self.connection, self.items = 0, []
        self.prepared = self.last_prepared = c.PrepareForTurn(None)  # as it has arrived, and as it was sent
        self.hearing_until, self.kinds = 0, {}  # what each of the caller's items really was
        self.responses, self.speeches = {}, {}
        self.has_early_reply = False

    @property
    def active(self):
        going = (r for r in self.responses.values() if r.status is None)
        return next((r for r in going if not (r.out_of_band or r.early)), None)

    @property
    def hearing(self):
        return self.world.now <= self.hearing_until

    @property
    def cancels(self):
        return self.family == "realtime" and self.prepared.respond

    @property
    def automatic(self):
        return self.cancels and not self.world.early_replies

    def later(self, delay, action, *args):
        connection = self.connection
        self.world.later_in_job(delay, lambda: connection == self.connection and action(*args))

    def send(self, action, *args):
        self.later(self.world.trip / 2 if self.family == "realtime" else 0, action, *args)

    def emit(self, event):
        self.send(self.world.tell, event)

    def obey(self, command):
        match command:
            case c.AddItem():
                self.send(self.accept, command.item)
            case c.RemoveItem():
                self.send(lambda: setattr(self, "items", [i for i in self.items if i.id != command.item_id]))
            case c.PrepareForTurn():
                self.last_prepared = command
                self.send(setattr, self, "prepared", command)
            case c.Request():
                self.send(self.respond, command, self.world.referee.turn)
            case c.CancelResponse():
                self.send(self.finish, self.responses[command.response_id], "cancelled")
            case c.Disconnect():
                self.connection += 1
                for response in self.responses.values():
                    # How it ended may have been lost with the socket too.
                    response.status = response.status if response.reported else "lost"
            case c.Connect():
                self.family = self.world.setting.models[command.model]
                self.items, self.prepared = [], self.last_prepared
                for item in command.items:
                    self.send(self.accept, item)

    def drop(self):
        if not self.world.over:
            self.world.tell(e.ConnectionLost("socket_lost", fatal=self.world.chance(0.3)))

    def accept(self, item):
        self.world.referee.accepted(item, self.items)
        self.items.append(item)
        self.emit(e.ItemAccepted(item.id))

    def hear(self, words, seconds, kind):
        if self.hearing:
            return
        self.hearing_until = self.world.now + seconds
        self.emit(e.CallerStarted(cancels=self.cancels))
        if self.cancels and self.active:
            self.finish(self.active, "cancelled")
        if words or self.family == "realtime":
            self.later(seconds, self.commit, words, kind)
        else:
            self.later(seconds, self.emit, e.CallerStopped(seconds))

    def commit(self, words, kind):
        world = self.world
        item = Message(world.new_id("user"), "user", words)
        self.items.append(item)
        world.caller.words, self.kinds[item.id] = words, kind
        self.has_early_reply = self.cancels and world.early_replies and not world.chance()
        if self.has_early_reply and not world.chance():
            self.emit(e.CallerFinished(item.id, answered=False, words=words, quiet_for=0.9))
        else:
            self.emit(e.CallerFinished(item.id, answered=self.automatic))
            if self.automatic:
                self.respond(None, world.referee.turn + 1)
        if self.family == "pipeline":
            self.emit(e.CallerTranscribed(item.id, words))
            return
        if not world.chance(0.5):
            delay = world.random.choice([1.5, 4]) if world.chance() else 0.3
            self.later(delay, self.emit, e.CallerTranscribed(item.id, words))

    def respond(self, request, turn):
        world, exact = self.world, isinstance(request, c.Say)
        out_of_band = exact or isinstance(request, c.RequestOutOfBand)
        assert self.family == "pipeline" or not exact, "a model that cannot speak exact words was told to"
        if not out_of_band and self.active:
            if request:
                self.emit(e.RequestRefused(world.random.choice([None, request.request_id]), busy=True))
            return
        if world.chance(0.05):
            return  # never starts
        seen = [] if exact else list(self.items)
        if isinstance(request, c.RequestOutOfBand):
            seen.append(Message("note", "system", request.instructions))
        choice = choice_of(asked) if (asked := request or self.prepared.request) else "auto"
        words = request.text if exact else request.instructions if out_of_band and choice == "none" else ""
        response = Response(
            world.new_id("resp"), choice, turn, seen, out_of_band, exact, request is None, words
        )
        if not out_of_band:
            response.early, self.has_early_reply = self.has_early_reply, False
        self.responses[response.id] = response
        world.referee.responding(response)
        self.emit(e.ResponseStarted(response.id, request and request.request_id, response.early))
        if world.chance(0.1):
            return  # hangs
        if exact:
            parts = ["failed"] if world.chance(0.2) else [("say", request.text, True)]
            self.later(0.1, self.produce, response, parts)
        else:
            delay = 0 if response.early else world.random.uniform(0.2, 0.8)
            self.later(delay, self.produce, response, self.model.compose(response))

    def produce(self, response, parts):
        if response.status:
            return
        if not parts or isinstance(parts[0], str):
            self.finish(response, parts[0] if parts else "completed")
            return
        item_id = self.world.new_id("item")
        match parts[0]:
            case "say", text, audible:
                self.speeches[item_id] = response, text
                self.emit(e.SpeechGrew(response.id, item_id, text[:3], audible))
                self.emit(e.SpeechGrew(response.id, item_id, text, audible, complete=True))
                item = Message(item_id, "assistant", text)
            case "call", name, arguments, complete:
                call_id, raw = self.world.new_id("call"), json.dumps(arguments)
                item = ToolCall(item_id, call_id, name, raw)
                response.calls.append(item)
                self.emit(e.ToolCalled(response.id, item_id, call_id, name, raw, arguments, None, complete))
                parts = parts if complete else [None, "incomplete"]
        if not (response.out_of_band or response.early):
            self.items.append(item)
        self.later(0.15 if parts[1:] else 0, self.produce, response, parts[1:])

    def finish(self, response, status):
        if response.status is None:
            response.status = status
            self.send(self.report, response)

    def report(self, response):
        response.reported = True
        self.world.tell(e.ResponseEnded(response.id, response.status))
