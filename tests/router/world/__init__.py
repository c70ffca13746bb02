"""A seeded caller, model, loudspeaker and backend around the router, on a virtual clock.

They know the router only by its events, its commands and its view. `referee` judges what happens.
"""

import heapq
import itertools
import json
import random

from onevoice.router import commands as c
from onevoice.router import events as e
from onevoice.router.checkpoint import Checkpoint
from onevoice.router.entries import Entry
from tests.router.referee import Referee
from tests.router.setting import MODELS, Setting
from tests.router.world.agents import Agents
from tests.router.world.caller import Caller
from tests.router.world.playback import Playback
from tests.router.world.provider import Provider
from tests.router.world.tools import Tools

START = 1000.0


class World:
    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.setting = Setting.drawn(rng)
        self.chaos = rng.choice([0.0, 0.1, 0.1, 0.3])
        # Drawn apart, so that a seed makes the same conversation until its first false claim.
        self.claims = random.Random(f"claims {seed}") if seed % 4 == 0 else None
        self.early_replies = seed % 4 == 1
        self.trip = rng.choice([0.0, 0.05, 0.2])
        self.now, self.queue, self.order = START, [], itertools.count()
        self.job = 0
        self.referee = Referee(self)
        self.trace = []

    def chance(self, scale=1.0):
        return self.random.random() < self.chaos * scale

    def new_id(self, kind):
        return f"{kind}{next(self.order)}"

    def later(self, delay, action, *args):
        heapq.heappush(self.queue, (self.now + delay, next(self.order), action, args))

    def later_in_job(self, delay, action, *args):
        """For what a crash puts an end to."""
        job = self.job
        self.later(delay, lambda: job == self.job and action(*args))

    def run(self):
        self.call(e.Started())
        if self.setting.has("later_call"):
            self.tell(e.Closed())
            started = self.stored(same_call=False)
            self.referee = self.referee.for_a_later_call()
            self.now += 3600
            self.call(started)

    def call(self, started):
        self.record, self.entries, self.over = {"term": 36}, [], False
        self.earlier_items = started.history
        self.caller = Caller(self)
        self.start_job(started, "desk")
        self.later(0.1, self.caller.take_turn)
        for _ in range(20_000):
            deadline = self.router.view.deadline
            if self.queue and (deadline is None or self.queue[0][0] <= deadline):
                self.now, _, action, args = heapq.heappop(self.queue)
                action(*args)
            elif deadline is not None and deadline < self.now + 400:
                self.now = deadline
                self.tell(e.TimePassed())
            else:
                return self.referee.at_the_end()
        raise AssertionError("G4: the call never came to rest")

    def start_job(self, started, agent):
        self.job += 1
        self.router = self.setting.router(self.record, self.job, self.now)
        self.provider, self.playback = Provider(self), Playback(self)
        self.tools, self.agents, self.muted = Tools(self), Agents(self), False
        self.tell(e.ModelsChosen(tuple(MODELS[name] for name in self.setting.models)))
        self.tell(e.AgentChanging())
        self.tell(started)
        self.agents.arrive(agent)

    def crash(self):
        """Another job takes the call over, from what the journal has."""
        if not (self.over or self.caller.away):
            started = self.stored(same_call=True)
            self.referee.crashed()
            # An Agent that a tool returned, or a task, is lost with its job.
            agent = started.checkpoint.agent
            self.start_job(started, agent if agent in self.setting.rules.handoffs else "desk")
            self.referee.taken_over()

    def stored(self, *, same_call):
        entries = [Entry(**data) for data in json.loads(json.dumps([x.to_json() for x in self.entries]))]
        state = json.loads(json.dumps(self.router.view.checkpoint().to_json()))
        items = {}
        for entry in entries:
            if entry.kind == "item":
                items[entry.data["id"]] = entry.body
            elif entry.kind == "item_removed":
                items.pop(entry.data["id"], None)
        checkpoint = Checkpoint.load(state, entries)
        earlier = [item for item in self.earlier_items if item.id in checkpoint.withheld]
        return e.Started((*earlier, *items.values()), checkpoint, same_call)

    def close(self):
        if not self.over:
            self.over = True
            self.later_in_job(0, self.tell, e.Closed())

    def handle(self, event):
        return self.router.handle(event, self.now)

    def tell(self, event):
        self.trace.append((round(self.now - START, 3), event))
        self.referee.event(event)
        for command in self.handle(event):
            self.trace.append(("   ", command))
            self.referee.command(command)
            self.obey(command)
        self.referee.after_step()

    def obey(self, command):
        match command:
            case c.Log():
                self.entries.append(command.entry)
            case c.ModelCommand():
                self.provider.obey(command)
            case c.Play():
                self.playback.play(command.item_id, command.characters)
            case c.Release():
                self.playback.release(command.item_id, command.characters)
            case c.StopPlayback():
                self.playback.stop()
            case c.MuteInput():
                self.muted = command.muted
            case c.HangUp():
                self.close()
            case c.RunTool():
                self.tools.start(command)
            case c.CancelTool():
                self.tools.cancel(command.run_id)
            case c.ResumeTool():
                self.tools.resume(command.run_id)
            case c.HandOff():
                self.agents.hand_off(command)
            case c.Dial():
                self.agents.dial(command)


def converse(seed):
    world = World(seed)
    try:
        world.run()
    except Exception as error:
        steps = (f"{at} {what}" for at, what in world.trace[-150:])
        error.add_note("\n".join([f"seed {seed}: {world.setting}", *steps]))
        raise
    return world


def is_noticed(guarantee):
    """Whether, with the router broken on purpose, some conversation shows that this guarantee is broken."""
    for seed in range(1000):
        try:
            World(seed).run()
        except AssertionError as error:
            if str(error).startswith(f"{guarantee}:"):
                return True
    return False
