// The live page: the calls in progress, and what a supervisor can do on one.

import { Line, act } from "./live-line.js";
import { briefing, personOf } from "./notes.js";
import { api, badge, callPath, clock, fill, h, icon, plain, sentence, state } from "./ui.js";
import { ACTS, TRANSFERS } from "./words.js";

const POLL = 1000; // ms
const LONGEST_NOTE = 500;

export function livePage(about) {
  const live = new Live(about.supervisor);
  live.poll();
  return live.element;
}

class Live {
  calls = [];
  drawn = new WeakMap();

  constructor(supervisor) {
    this.supervisor = supervisor;
    addEventListener("signedout", () => this.stop(), { once: true });
    this.line = new Line(() => this.draw(), (error) => this.complain(error));
    this.list = h("ul.live-calls", { "aria-label": "Calls in progress" });
    this.title = h("div");
    this.actions = h("div.actions");
    this.problem = h("p.problem", { role: "alert" });
    this.outage = h("p.problem", { role: "alert" });
    this.briefing = h("div.briefing");
    this.transcript = h("div.transcript", { role: "log", "aria-label": "Transcript", tabindex: 0 });
    const note = (this.note = h("input", { "aria-label": "Note to the agent", placeholder: "A private note to the agent", autocomplete: "off", maxlength: LONGEST_NOTE }));
    const onsubmit = (event) => {
      event.preventDefault();
      if (note.value.trim()) this.attempt(() => act(this.chosen, { act: "note", text: note.value }).then(() => (note.value = "")));
    };
    this.composer = h("form.composer", { onsubmit }, note, h("button.primary.round", { "aria-label": "Send note" }, icon("send")));
    this.header = h("header", this.title, this.actions);
    const who = supervisor
      ? h("p.muted", "Signed in as ", h("b", supervisor), ". Each act is recorded under this name.")
      : h("p.muted", "To listen or step in, sign in with a token from ", h("code", "ONEVOICE_SUPERVISORS"), ".");
    this.element = h("div.columns.live",
      h("aside", h("div", h("h1", "Live"), who), this.outage, this.list),
      h("section.card.conversation", this.header, this.problem, this.briefing, this.transcript, this.composer));
  }

  /** A supervisor's page goes on while others are looked at, so that it can ring. */
  async poll() {
    if (this.stopped) return;
    if (this.element.isConnected || this.supervisor || !this.polled) await this.refresh();
    this.polled = true;
    if (this.supervisor && this.line.mode !== "talking" && this.calls.some(rings)) this.ring();
    setTimeout(() => this.poll(), POLL);
  }

  stop() {
    this.stopped = true;
    this.line.leave(); // which gives the agent any call back
  }

  async refresh() {
    const turn = (this.turn = Symbol());
    try {
      const { calls } = await api("live");
      const ringing = calls.find(rings)?.id;
      const over = !calls.some(({ id }) => id === this.chosen);
      const chosen = (over && ringing) || this.chosen || calls[0]?.id;
      const shown = chosen && (await api(`live/${encodeURIComponent(chosen)}`));
      if (turn !== this.turn) return;
      if (chosen !== this.chosen) this.note.value = "";
      Object.assign(this, { calls, chosen, shown });
      fill(this.outage);
      this.draw();
    } catch (error) {
      fill(this.outage, sentence(error.message));
    }
  }

  ring() {
    const sound = (this.sound ??= new AudioContext());
    sound.resume();
    if (sound.state !== "running") return; // a browser is silent until the page has been clicked
    const tone = new OscillatorNode(sound, { frequency: 660 });
    tone.connect(new GainNode(sound, { gain: 0.08 })).connect(sound.destination);
    tone.start();
    tone.stop(sound.currentTime + 0.25);
  }

  choose(id) {
    if (this.line.mode === "listening" && this.line.callId !== id) this.line.leave();
    if (id !== this.chosen) [this.chosen, this.shown, this.note.value] = [id, undefined, ""];
    fill(this.problem);
    this.refresh();
  }

  complain(error) {
    fill(this.problem, sentence(error.message));
  }

  /** One at a time, so that a second click is not a second act. */
  async attempt(work) {
    if (this.working) return;
    this.working = true;
    fill(this.problem);
    await work().catch((error) => this.complain(error));
    this.working = false;
    await this.refresh();
  }

  /** Only if what it shows has changed, which keeps the focus and any selected text. */
  redraw(place, data, make) {
    const key = JSON.stringify(data);
    if (this.drawn.get(place) === key) return;
    this.drawn.set(place, key);
    const at = [...place.querySelectorAll("button")].indexOf(document.activeElement);
    fill(place, make());
    place.querySelectorAll("button")[at]?.focus();
  }

  draw() {
    const { line, chosen, transcript } = this;
    const { call, entries = [] } = this.shown || {};
    const following = transcript.scrollHeight - transcript.scrollTop - transcript.clientHeight < 80;
    const calls = this.calls.toSorted((a, b) => rings(b) - rings(a));
    const engaged = Boolean(line.mode) && line.mode !== "listening";
    this.redraw(this.list, [calls, chosen, engaged], () => calls.map((each) => this.row(each, engaged)));
    for (const age of this.list.querySelectorAll("[data-since]")) fill(age, clock(Date.now() / 1000 - age.dataset.since));
    this.header.hidden = !chosen;
    this.composer.hidden = !(call && this.supervisor);
    this.redraw(this.title, [chosen, call], () => [h("h1", call ? nameOf(call) : "Call"), h("p.status", { role: "status" }, call ? holderOf(call)[0] : this.shown && "This call has ended")]);
    this.redraw(this.actions, [chosen, call?.holder, line.mode, line.muted, line.room?.canPlaybackAudio], () => this.buttons(call));
    this.redraw(this.briefing, call?.holder.briefing ?? null, () => call?.holder.briefing && [h("h2", "Briefing"), briefing(call.holder.briefing)]);
    this.redraw(transcript, [chosen, entries], () => (chosen ? entries.map(entryOf) : state("phone", "No calls in progress", h("p", "Each call appears here as soon as it starts."))));
    if (following) transcript.scrollTop = transcript.scrollHeight;
  }

  row(call, engaged) {
    const current = call.id === this.chosen;
    return h("li", h("button", { "aria-current": current && "true", "data-ringing": rings(call), disabled: engaged && !current, onclick: () => this.choose(call.id) },
      h("b", nameOf(call)),
      h("small", { "data-since": call.started_at }),
      h("span.badges", badge(...holderOf(call)), call.facts.map((fact) => badge(fact, "good")))));
  }

  buttons(call) {
    const { line, chosen } = this;
    const button = (selector, text, work, picture) => h(selector, { onclick: () => this.attempt(async () => work()) }, picture && icon(picture), text);
    if (!call) return this.shown && h("a.button", { href: `#/${callPath(chosen)}` }, "Review this call");
    if (!this.supervisor) return [];
    const sound = line.room?.canPlaybackAudio === false && button("button.primary", "Turn sound on", () => line.room.startAudio());
    if (line.mode === "joining") return [button("button", "Cancel", () => line.leave())];
    if (line.mode === "talking") {
      return [sound, button("button", line.muted ? "Unmute" : "Mute", () => line.toggleMute(), line.muted ? "muted" : "mic"), button("button.primary", "Give back to the agent", () => line.giveBack())];
    }
    return [
      sound,
      line.mode ? button("button", "Stop listening", () => line.leave()) : call.holder.who !== "nobody" && button("button", "Listen", () => line.listen(chosen)),
      call.holder.who === "agent" && button("button.primary", "Take over", () => line.talk(chosen, "take_over"), "mic"),
      rings(call) && [button("button", "Decline", () => act(chosen, { act: "decline" })), button("button.primary", "Accept", () => line.talk(chosen, "accept"), "phone")],
    ];
  }
}

const rings = ({ holder }) => holder.who === "ringing_console" && Boolean(holder.briefing);
const nameOf = (call) => `${call.agent} · ${call.caller_number ?? call.id}`;

function holderOf({ holder }) {
  return {
    agent: ["With the agent", "live"],
    nobody: ["Waiting for a worker", "warn"],
    ringing_console: [`Ringing here for ${holder.handoff}`, "bad"],
    ringing_phone: [`On hold for ${holder.handoff}`, "warn"],
    person: [`With ${personOf(holder)}`, "warn"],
  }[holder.who];
}

function entryOf({ kind, data }) {
  if (kind === "item") return h("p.bubble", { "data-mine": data.role === "assistant" }, h("b", data.role === "user" ? "Caller" : "Agent"), h("span", { dir: "auto" }, data.text));
  if (data.act === "note" && !data.refused) return h("p.private", icon("lock"), h("b", `Note from ${data.supervisor}`), h("span", { dir: "auto" }, data.text));
  const text = {
    supervised: () => !data.refused && `${data.supervisor} ${ACTS[data.act]}`,
    transfer_started: () => `On hold for ${data.name}`,
    transfer: () => data.outcome !== "transferred" && `Not put through. ${plain(TRANSFERS, data.outcome)}`,
    person_joined: () => `The caller is talking to ${personOf(data)}. Nothing is transcribed`,
    person_left: () => "The agent has the call again",
  }[kind]();
  return text && h("p.event", text);
}
