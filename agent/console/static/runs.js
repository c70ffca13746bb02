// The talk page's tool runs, and its form for the tools that a page may call.

import { badge, duration, fill, h, json, pairs, plain } from "./ui.js";
import { REFUSALS } from "./words.js";

const STATUSES = {
  done: ["Done", "good"],
  failed: ["Failed", "bad"],
  wrong_answer: ["Wrong answer"],
  unknown: ["Outcome unknown", "warn"],
  running: ["Running", "live"],
  held: ["Waiting for a yes", "live"],
};
const NOT_RUN = { ...REFUSALS, declined: "The caller did not agree", replaced: "It was asked for again" };
// Onevoice marks the lines of a result that are for the model alone.
const withoutNotes = (text = "") => text.replace(/^Note: .*\n?/gm, "").trim();

/** One for each request, as it stands now. A request that was held for a read-back keeps its id when it runs. */
export function runsOf(turns, ended) {
  const notes = turns.flatMap((turn) => turn.notes);
  const refusals = notes.filter(({ kind }) => kind === "tool_refused").map(({ at, data }) => ({ ...data, at, status: data.why }));
  const spans = turns.flatMap((turn) => turn.spans).filter(({ kind }) => kind === "tool");
  const started = spans.map(({ start, data }) => ({ ...data, at: start, status: data.wrong_answer ? "wrong_answer" : (data.outcome ?? "running") }));
  const inOrder = [...refusals, ...started].sort((one, other) => one.at - other.at);
  const runs = [...new Map(inOrder.map((run) => [run.id, run])).values()];
  for (const run of runs.filter(({ status }) => status === "held")) {
    const later = ({ at }) => at > run.at;
    const declined = ({ kind, data }) => kind === "consent" && data.subject === run.name && data.decision === "no";
    if (notes.filter(later).some(declined)) run.status = "declined";
    else if (started.filter(later).some((other) => other.name === run.name && json(other.arguments) === json(run.arguments))) run.status = "replaced";
    else if (ended) run.status = "declined";
  }
  return runs;
}

export function runArticle({ name, status, seconds, arguments: given, output }) {
  return h("article",
    h("header", h("code", name), seconds != null && h("small", duration(seconds)), badge(...(STATUSES[status] ?? ["Not run", "warn"]))),
    pairs(["Arguments", Object.keys(given).length ? h("code", json(given)) : null], STATUSES[status] ? ["Result", withoutNotes(output)] : ["Why", plain(NOT_RUN, status)]));
}

export class ToolForm {
  runs = [];

  /** `tools` has each tool's parameters. Without `call`, the form is off. */
  constructor(tools, call) {
    const given = h("input.mono", { "aria-label": "Arguments as JSON" });
    const offer = () => (given.value = json(Object.fromEntries(tools[tool.value].map((name) => [name, ""]))));
    const tool = h("select", { "aria-label": "Tool", onchange: offer }, Object.keys(tools).map((name) => h("option", name)));
    const onsubmit = (event) => {
      event.preventDefault();
      this.run(call, tool.value, given.value);
    };
    offer();
    this.fields = h("fieldset", { disabled: !call }, tool, h("div.inline", given, h("button", "Run")));
    this.answer = h("div.answer.feed", { role: "status" });
    this.element = h("form", { onsubmit }, this.fields, this.answer);
  }

  async run(call, name, text) {
    const request = (this.request = { name, earlier: new Set(this.runs.map(({ id }) => id)) });
    try {
      const given = JSON.parse(text || "{}");
      const show = (status, output) => this.request === request && !request.found && fill(this.answer, runArticle({ name, status, output, arguments: given ?? {} }));
      show("running");
      const { status, text: output } = await call(name, given);
      show(status, output);
    } catch (error) {
      this.request = null;
      fill(this.answer, badge("Error", "bad"), " ", error instanceof SyntaxError ? "The arguments are not valid JSON." : error.message);
    }
  }

  /** The page gets one answer, which may be that the tool is held or running. The rest is in the journal. */
  follow(runs) {
    const { request } = this;
    this.runs = runs;
    const run = request && runs.findLast(({ id, name }) => name === request.name && !request.earlier.has(id) && id === (request.found ?? id));
    if (!run) return;
    request.found = run.id;
    fill(this.answer, runArticle(run));
  }
}
