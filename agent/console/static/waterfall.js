// One turn's spans on a shared axis, whose zero is the moment that the caller stopped.

import { badge, count, duration, h, json, label, money, pairs, plain } from "./ui.js";
import { FAULTS, STATUSES } from "./words.js";

const CALLER = { voice: "Caller speaks", text: "Caller types", keypad: "Caller keys in", page: "Page asks" };
const MODEL = { reply: "Model response", forced: "Model verdict", holding: "Holding phrase", draft: "Draft reply", notice: "Notice", unfinished: "Waiting for the model" };
const STEPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 300, 1800];
const OUTCOMES = { done: "good", failed: "bad", unknown: "warn" };

export function outcome({ data }) {
  if (data.wrong_answer) return badge("wrong answer");
  return badge(data.outcome === "unknown" ? "outcome unknown" : (data.outcome ?? "running"), OUTCOMES[data.outcome] ?? "live");
}

/** Whether the model failed in this span, as against being done or being stopped on purpose. */
export const isFault = ({ kind, data }) => kind === "model" && !["completed", "cancelled"].includes(data.status);

export function waterfall(turn) {
  // Speech takes seconds and would squeeze the wait into a sliver, so it runs off either edge.
  const speaks = (span) => span.kind === "model" && !span.data.calls && !isFault(span);
  const reached = (span) => (span.kind === "speech" ? span.start : ((speaks(span) ? span.data.first_output_at : null) ?? span.end ?? span.start));
  const wait = Math.max(0.05, ...turn.spans.map((span) => reached(span) - turn.at));
  const [from, to] = [turn.source === "voice" ? -0.16 * wait : -0.03 * wait, 1.3 * wait];
  const place = (at) => Math.min(100, Math.max(0, (100 * (at - turn.at - from)) / (to - from)));
  const step = STEPS.find((each) => to / each <= 5) ?? to / 5;
  const ticks = Array.from({ length: Math.ceil((to * 0.94) / step) }, (_, index) => index * step);
  const tick = (at) => ({ "--at": `${place(turn.at + at)}%` });

  function row(span) {
    const [left, right] = [place(span.start), span.end == null ? 100 : place(span.end)];
    const first = span.data.first_output_at;
    const waiting = span.kind === "model" && right > left ? (100 * ((first ? place(first) : right) - left)) / (right - left) : 0;
    const cut = `${span.start - turn.at < from ? "start" : ""} ${right === 100 ? "end" : ""}`;
    const bar = h("i.span", { "--left": `${left}%`, "--width": `${right - left}%`, "--waiting": `${waiting}%`, "data-cut": cut });
    const instant = span.kind === "caller" && span.end === span.start;
    return h("details", { "data-kind": span.kind, "data-tone": tone(span) },
      h("summary",
        h("span.name", name(span)),
        h("span.track", { "aria-hidden": "true" }, ticks.map((at) => h("i.tick", tick(at))), bar),
        h("span.took", instant ? "" : span.end == null ? "…" : duration(span.end - span.start))),
      pairs(["Began", offset(span.start - turn.at)], ...facts(span)));
  }

  const axis = ticks.map((at) => h("span", tick(at), at === 0 ? "0" : to < 1.2 ? `${Math.round(at * 1000)} ms` : `${+at.toFixed(2)} s`));
  return h("div.waterfall", h("div.axis", { "aria-hidden": "true" }, h("span.track", axis)), turn.spans.map(row));
}

const offset = (seconds) => (seconds < 0 ? `${duration(-seconds)} before the turn's zero` : `at ${duration(seconds)}`);

function tone({ kind, data }) {
  if (kind === "tool") return data.outcome === "done" || data.wrong_answer ? null : OUTCOMES[data.outcome];
  if (kind !== "model") return null;
  return data.used === false || data.status === "cancelled" ? "void" : data.status === "completed" ? null : "bad";
}

function name(span) {
  const { kind, data } = span;
  if (kind === "caller") return CALLER[span.name] ?? "Caller";
  if (kind === "queue") return "Queued";
  if (kind === "pause") return "Pause before trying again";
  if (kind === "speech") return { holding: "Holding phrase plays", waiting: "Plea to wait plays" }[span.name] ?? "Reply plays";
  if (kind === "tool") return [h("code", span.name), data.outcome !== "done" && outcome(span)];
  const remark = data.used === false ? "unused" : data.status !== "completed" ? (STATUSES[data.status] ?? "failed") : data.used && "used";
  return [h("span", MODEL[span.name] ?? label(span.name)), remark && h("small", remark)];
}

function facts({ kind, name, start, data }) {
  if (kind === "queue") return [["Waiting", `${name} waits for another tool to finish`]];
  if (kind === "tool") return toolFacts(data);
  if (kind !== "model") return [];
  if (name === "unfinished") return [["Status", plain(FAULTS, data.status)]];
  const { input_tokens: read, output_tokens: made, input_token_details: details } = data.usage;
  return [
    ["Status", [data.status, data.reason].filter(Boolean).map(label).join(". ")],
    ["First output", data.first_output_at && `after ${duration(data.first_output_at - start)}`],
    ["Tool calls", data.calls || null],
    ["Tokens", read == null ? null : `${count(read)} in (${count(details?.cached_tokens ?? 0)} cached), ${count(made ?? 0)} out`],
    ["Cost", data.cost == null ? null : money(data.cost)],
  ];
}

export const toolFacts = (data) => [
  ["Arguments", Object.keys(data.arguments).length ? h("code", json(data.arguments)) : null],
  ["Result", data.output],
  ["Write key", data.key && h("code", data.key)],
];
