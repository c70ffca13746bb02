// What the talk page shows beside the transcript.
// Facts and RPCs come through the room. Tool runs come from the journal, since they are no business of a room's.

import { attach } from "./onevoice.js";
import { ToolForm, runArticle, runsOf } from "./runs.js";
import { api, badge, callPath, card, fill, h, icon, json, plain, sentence } from "./ui.js";
import { FAULTS } from "./words.js";

const RECEIVED = "console.received";
const ANSWER = "console.answer.";
const POLL = 600; // ms
const LAST_POLLS = 30; // a call's last entries are stored after its room has closed
const PATIENT_POLLS = 8;
const answerTo = (method) => sessionStorage.getItem(ANSWER + method) ?? "";
const nothing = (text) => h("p.muted", text);

export class Panels {
  static forget() {
    sessionStorage.removeItem(RECEIVED);
  }

  /** Without a room, they are empty. `onJournal` gets the call and its turns each time that they are read. */
  constructor(agent, room, onJournal) {
    Object.assign(this, { agent, onJournal, polls: Infinity });
    this.faults = h("div.feed.faults", { role: "log" });
    this.form = Object.keys(agent.tools).length > 0 && new ToolForm(agent.tools, room && ((name, given) => this.line.call(name, given)));
    this.facts = h("ul.facts");
    this.runs = h("div.feed.runs", nothing("Each run shows here, with its arguments and result."));
    this.rpcs = h("div.feed.rpcs", { role: "log" }, nothing("Signals and requests show here as this page receives them."));
    this.element = [
      card("Errors in the agent", this.faults),
      card("Facts", this.facts),
      card("Tool runs", this.runs),
      card("RPCs received", this.rpcs),
      agent.methods.length > 0 && card("What this page answers", agent.methods.map(this.answerField)),
      this.form && card("Call a tool from the page", this.form.element),
    ];
    this.showFacts([]);
    if (!room) return;

    this.received = JSON.parse(sessionStorage.getItem(RECEIVED) ?? "[]");
    for (const [method, payload] of this.received) this.showRpc(method, payload);
    const handlers = (names, handle) => Object.fromEntries(names.map((name) => [name, (payload) => handle(name, payload)]));
    this.line = attach(room, {
      signals: handlers(agent.signals, (name, payload) => this.receive(name, payload)),
      tools: handlers(agent.methods, (name, payload) => {
        this.receive(name, payload);
        return answerTo(name);
      }),
      onFacts: (facts) => {
        this.showFacts(facts);
        this.answered = true;
        this.onAnswered?.();
      },
    });
  }

  stop() {
    this.line.detach();
    this.polls = LAST_POLLS;
    if (this.form) this.form.fields.disabled = true;
  }

  showFacts(holding) {
    const fact = (name) => h("li", { "data-holds": holding.includes(name) }, h("span.mark", icon("check")), h("code", name), h("small", holding.includes(name) ? "holds" : "not yet"));
    const names = [...new Set([...this.agent.facts, ...holding])];
    fill(this.facts, names.length ? names.map(fact) : h("li.muted", "This agent declares none."));
  }

  receive(method, payload) {
    this.received.push([method, payload]);
    sessionStorage.setItem(RECEIVED, JSON.stringify(this.received));
    this.showRpc(method, payload);
  }

  showRpc(method, payload) {
    this.rpcs.querySelector(":scope > p")?.remove();
    const kind = this.agent.signals.includes(method) ? badge("signal", "live") : badge("tool");
    this.rpcs.append(h("article", h("header", h("code", method), kind), h("code.command", json(payload))));
    this.rpcs.scrollTop = this.rpcs.scrollHeight;
  }

  /** Stands in for the handler of an `rpc:` tool. An agent waits only seconds, so the answer is typed beforehand. */
  answerField(method) {
    const oninput = ({ target }) => sessionStorage.setItem(ANSWER + method, target.value);
    return h("label.field", h("code", method), h("input.mono", { placeholder: "Text or JSON", value: answerTo(method), oninput }));
  }

  async follow(callId) {
    if (this.callId) return;
    this.callId = callId;
    for (let misses = 0; this.polls > 0; this.polls--) {
      try {
        const last = this.polls <= LAST_POLLS;
        const [{ call, turns }, exceptions] = await Promise.all([api(callPath(callId)), this.agent.demo ? api("exceptions", { call: callId }) : []]);
        this.onJournal(call, turns);
        this.showRuns(runsOf(turns, call.ended_at));
        this.showFaults(exceptions, turns);
        if (!this.answered) this.showFacts(call.facts);
        if (call.ended_at && last) return;
        misses = 0;
      } catch (error) {
        // The line above the transcript tells of a server that has stopped.
        if (++misses === PATIENT_POLLS && error.status) {
          this.runs.shown = null;
          fill(this.runs, nothing(error.status === 404 ? "This call is not in the console's journal. Give the console and the worker the same ONEVOICE_DATABASE_URL." : sentence(error.message)));
        }
      }
      await new Promise((resolve) => setTimeout(resolve, POLL));
    }
  }

  showRuns(runs) {
    if (draw(this.runs, runs, runArticle) && this.form) this.form.follow(runs);
  }

  /** Only the demo has exceptions to show. The journal has the faults of templates and checks. */
  showFaults(exceptions, turns) {
    const placed = turns.flatMap((turn) => turn.notes).filter(({ kind, data }) => kind === "repair" && data.where);
    const faults = [...exceptions, ...placed.map(({ data }) => ({ what: plain(FAULTS, data.what), error: data.where }))];
    draw(this.faults, faults, ({ what, error, place, source }) =>
      h("article", h("strong", sentence(what)), h("p.raised", error), place && h("code.command", place, "\n", source)));
  }
}

/** True if the feed has changed. Drawing the same again would drop the reader's selection. */
function draw(feed, things, article) {
  if (!things.length || feed.shown === (feed.shown = JSON.stringify(things))) return false;
  fill(feed, things.map(article));
  feed.scrollTop = feed.scrollHeight;
  return true;
}
