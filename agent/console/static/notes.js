// What stands under a turn's waterfall.

import { badge, duration, h, icon, json, label, pairs, plain } from "./ui.js";
import { ACTS, DECISIONS, DELIVERIES, ENDINGS, FALSEHOODS, FAULTS, GRADES, REFUSALS, SOUNDS, TRANSFERS } from "./words.js";

export const code = (text) => h("code", text);
export const falseReply = (d) => (d.reported_only ? "False reply played" : "Reply stopped");
export const fault = ({ what }) => (what.startsWith("refused_") ? `The provider refused a feature (${label(what.slice(8)).toLowerCase()}), so the call did without it.` : plain(FAULTS, what));
const delivery = ({ outcome }) => badge(outcome ? plain(DELIVERIES, outcome) : "On its way", outcome === "delivered" ? "good" : outcome === "no_frontend" ? null : "warn");
const HANDOFFS = { code: "by the agent's code", resumed: "as the call was picked up" };

export const personOf = (d) => d.supervisor || d.handoff || "a person";

export function briefing(d) {
  const listed = (names) => names.map(label).join(", ");
  return pairs(["Reason", d.reason], ["Summary", d.summary], ["Last words", d.last_words], ["Identity", d.unverified ? badge("Not verified", "bad") : null],
    ["Facts", listed(d.facts)], ["Done", listed(d.done)], ["Outcome unknown", listed(d.unsure)]);
}

// For each kind of note: its icon, tone, title and the rest.
const NOTES = {
  fact: (d) => (d.holds ? ["check", "good", "Fact", [code(d.name), " holds"]] : ["alert", "warn", "Fact", [code(d.name), " no longer holds"]]),
  consent: (d) => {
    const evidence = pairs(["Played", d.played], ["Caller said", d.said ?? "(no transcript)"], ["Model's verdict", d.verdict]);
    return ["shield", d.decision === "yes" ? "good" : "warn", plain(DECISIONS, d.decision), h("details", h("summary", d.read), evidence)];
  },
  quiz: (d) => ["check", d.grade === "correct" ? "good" : "warn", plain(GRADES, d.grade), `${d.question} Judged by ${d.judged_by}.`],
  handoff: (d) => ["arrow", "live", "Handoff", [code(d.old_agent_id), " to ", code(d.new_agent_id), ` (${Object.hasOwn(HANDOFFS, d.reason) ? HANDOFFS[d.reason] : d.reason})`]],
  transfer: (d) => ["phone", d.outcome === "transferred" ? "live" : "bad", "Transfer", [code(d.name), ` ${plain(TRANSFERS, d.outcome)}`]],
  briefing: (d) => ["phone", "live", "Briefing", briefing(d)],
  person_joined: (d) => ["mic", "live", "With a person", `The caller is talking to ${personOf(d)}. Nothing is transcribed.`],
  person_left: (d) => ["arrow", "live", "With the agent", `The agent has the call back from ${personOf(d)}.`],
  supervised: (d) => ["shield", "warn", "Supervisor", [`${d.supervisor} ${ACTS[d.act] ?? d.act}`, d.text && `: “${d.text}”`, d.refused && [" ", badge("Refused", "bad")]].filter(Boolean)],
  signal: (d) => ["bolt", "live", "Signal", [code(`${d.name} ${json(d.payload)}`), " ", delivery(d)]],
  lookup: (d) => {
    const result = d.found.length ? `found in ${[...new Set(d.found)].join(", ")}` : d.locked.length ? `is behind ${d.locked.join(", ")}` : "found nothing";
    return ["book", d.found.length || d.ahead ? null : "warn", d.ahead ? "Looked ahead" : "Lookup", `“${d.question}” ${result}`];
  },
  repair: (d) => [...(d.failed ? ["alert", "bad", "Failed attempt"] : ["repair", "warn", "Repaired"]), [fault(d), d.where && [" ", code(d.where)]]],
  tool_refused: (d) => ["lock", "warn", "Not run", [code(`${d.name} ${json(d.arguments)}`), " ", badge(plain(REFUSALS, d.why))]],
  reply_stopped: (d) => ["alert", d.reported_only ? "bad" : "warn", falseReply(d), [`“${d.words}” `, plain(FALSEHOODS, d.why), d.tool && [" ", code(d.tool)]]],
  speech_delayed: (d) => ["alert", "warn", "Speech delayed", `Its audio waited ${duration(d.seconds)} for its text to be checked.`],
  queued: (d) => ["phone", "warn", "Queued", `Every worker was full. The caller was number ${d.position}.`],
  sound: (d) => ["mic", null, "No turn", plain(SOUNDS, d.was)],
  notice: (d) => ["shield", "good", "Notice heard", d.text],
  recording_declined: () => ["muted", "warn", "Recording declined", "The caller declined, so none of the call's audio is kept."],
  language: (d) => ["arrow", "live", "Language", ["The call goes on in ", languageName(d.language)]],
  resumed: () => ["repair", "warn", "Resumed", "Another job took the call over."],
  ended: (d) => ["phone", null, "Ended", plain(ENDINGS, d.reason)],
};

function languageName(tag) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(tag);
  } catch {
    return tag; // an agent can add a language under any name
  }
}

export function note({ kind, data }, control) {
  const [picture, tone, title, rest] = NOTES[kind]?.(data) ?? ["list", null, label(kind), code(json(data))];
  return h("li", { "data-tone": tone }, icon(picture), h("b", title), h("div", rest, control));
}
