// What a text model found in a call, and the totals of its fields.

import { badge, card, count, h, label, pairs, plural, sentence } from "./ui.js";

const text = (value) => (Array.isArray(value) ? value.map(text).join(", ") || "None" : typeof value === "boolean" ? (value ? "Yes" : "No") : String(value));
const muted = (...words) => h("p.muted", words);

export function analysisCard(analysis, call) {
  if (!analysis) return null;
  const { status, failure, summary, fields, invalid } = analysis;
  const value = (name, found) => (invalid.includes(name) ? badge("The model's value did not fit", "warn") : found == null ? h("span.muted", "Not in the call") : h("span", { dir: "auto" }, text(found)));
  const content = {
    waiting: () => muted(failure ? `It will be tried again. ${sentence(failure)}.` : call.ended_at ? "It is being written. Reload in a moment." : "It is written once the call has ended."),
    skipped: () => muted("The caller said nothing, so there is none."),
    failed: () => [badge("Failed", "bad"), muted(`${sentence(failure)}.`)],
    done: () => [
      summary && h("p", { dir: "auto" }, summary),
      pairs(...Object.entries(fields).map(([name, found]) => [label(name), value(name, found)])),
      h("small", "Written by a text model, from the transcript."),
    ],
  };
  return card("Analysis", h("div.analysis", content[status]()));
}

export function fieldTotals({ by_status, fields }) {
  const { done = 0, waiting, failed } = by_status;
  if (!Object.keys(by_status).length) return null;
  const share = ([value, calls]) => h("li", h("span", { dir: "auto" }, text(value)), h("i.meter", { "--share": `${(100 * calls) / done}%` }), h("small", count(calls)));
  const counts = [`${plural(done, "call")} analysed`, waiting && `${count(waiting)} waiting`, failed && `${count(failed)} failed`];
  return card("Analyses",
    h("div.analysis",
      h("small", counts.filter(Boolean).join(", ")),
      Object.entries(fields).map(([name, values]) => [h("h3", label(name)), h("ul.shares", values.map(share))])));
}
