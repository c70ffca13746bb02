// What the talk page shows beside the transcript.
// Facts and RPCs come through the room. Tool runs come from the journal, since they are no business of a room's.

import { attach } from "./onevoice.js";
import { api, badge, callPath, card, duration, fill, h, icon, json, label, pairs, sentence } from "./ui.js";
import { outcome, toolFacts } from "./waterfall.js";

const RECEIVED = "console.received";
const ANSWER = "console.answer.";
const POLL = 600; // ms
const LAST_POLLS = 3; // a call's last entries are stored after its room has closed
const PATIENT_POLLS = 8;
const answerTo = (method) => sessionStorage.getItem(ANSWER + method) ?? "";
const nothing = (text) => h("p.muted", text);

export class Panels {
  static forget() {
    sessionStorage.removeItem(RECEIVED);
  }

  /** Without a room, they are empty. `onHistory` gets the turns when the journal first has them. */
  constructor(agent, room, onHistory) {
    Object.assign(this, { agent, onHistory, polls: Infinity });
    this.facts = h("ul.facts");
    this.runs = h("div.feed.runs", nothing("Each run shows here, with its arguments and result."));
    this.rpcs = h("div.feed.rpcs", { role: "log" }, nothing("Signals and requests show here as this page receives them."));
    this.element = [
      card("Facts", this.facts),
      card("Tool runs", this.runs),
      card("RPCs received", this.rpcs),
      agent.methods.length > 0 && card("What this page answers", agent.methods.map(this.answerField)),
      agent.tools.length > 0 && card("Call a tool from the page", this.toolForm(room)),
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
    for (const fields of document.querySelectorAll(".talk fieldset")) fields.disabled = true;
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

  toolForm(room) {
    const tool = h("select", { "aria-label": "Tool" }, this.agent.tools.map((name) => h("option", name)));
    const parameters = h("input.mono", { "aria-label": "Arguments as JSON", placeholder: '{"name": "value"}' });
    const result = h("p.answer", { role: "status" });
    const onsubmit = async (event) => {
      event.preventDefault();
      fill(result, badge("running", "live"));
      try {
        const { status, text } = await this.line.call(tool.value, JSON.parse(parameters.value || "{}"));
        fill(result, badge(status, { done: "good", held: "live" }[status] ?? "warn"), " ", text);
      } catch (error) {
        fill(result, badge("error", "bad"), " ", error.message);
      }
    };
    return h("form", { onsubmit }, h("fieldset", { disabled: !room }, tool, h("div.inline", parameters, h("button", "Run"))), result);
  }

  async follow(callId) {
    if (this.callId) return;
    this.callId = callId;
    for (let misses = 0; this.polls > 0; this.polls--) {
      try {
        const { turns } = await api(callPath(callId));
        this.onHistory?.(turns);
        this.onHistory = null;
        this.showRuns(turns);
        misses = 0;
      } catch (error) {
        if (++misses === PATIENT_POLLS) {
          this.shown = null;
          fill(this.runs, nothing(error.status === 404 ? "This call is not in the console's journal. Give the console and the worker the same ONEVOICE_DATABASE_URL." : sentence(error.message)));
        }
      }
      await new Promise((resolve) => setTimeout(resolve, POLL));
    }
  }

  showRuns(turns) {
    const refused = (note) => ({ start: note.at, name: note.data.name, data: note.data });
    const runs = turns
      .flatMap((turn) => [...turn.spans.filter(({ kind }) => kind === "tool"), ...turn.notes.filter(({ kind }) => kind === "tool_refused").map(refused)])
      .sort((one, other) => one.start - other.start);
    // Drawing the same again would drop the reader's selection.
    if (!runs.length || this.shown === (this.shown = JSON.stringify(runs))) return;
    const article = (run) =>
      h("article",
        h("header", h("code", run.name), run.end && h("small", duration(run.end - run.start)), run.data.why ? badge(`not run: ${label(run.data.why).toLowerCase()}`, "warn") : outcome(run)),
        pairs(...toolFacts({ ...run.data, key: null })));
    fill(this.runs, runs.map(article));
    this.runs.scrollTop = this.runs.scrollHeight;
  }
}
