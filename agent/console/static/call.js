// One call, turn by turn.

import { api, badge, callPath, card, clock, count, duration, ending, h, icon, json, label, load, moment, money, pairs, plural, state, stats } from "./ui.js";
import { waterfall } from "./waterfall.js";

const LEGEND = { caller: "Caller", waiting: "Model waits", model: "Model output", queue: "Queue", tool: "Tool", speech: "Reply" };
const DECISIONS = { yes: ["Consent given", "good"], no: ["Consent refused", "warn"], unclear: ["Consent unclear", "warn"] };
const REPAIRS = {
  answer_cut_off: "The caller was cut off while still answering, so the answer did not count.",
  answer_before_question: "The model gave a verdict before the question had been heard, so it did not count.",
  empty_promise: "The model promised something and called no tool, so it was asked again.",
  next_provider: "The call moved to the fallback provider.",
  question_left_out: "The reply left out the open question, so it was asked for again.",
  repeat_breaker: "The model kept making the same call, and was stopped.",
  reply_out_of_date: "A reply began without the latest result, and was replaced before it played.",
  request_refused: "The provider refused a request, which was made again.",
  response_stalled: "A response stopped coming, and was asked for again.",
  socket_lost: "The provider's socket dropped, and a new one was given the history.",
  tool_timeout: "A tool overran its timeout, and the call went on without it.",
};
const FALSEHOODS = {
  claimed_done: "It said that something was done, and it was not.",
  claimed_failed: "It said that something failed, and it went through.",
  claimed_verified: "It said that the caller was verified, and they were not.",
  wrong_figure: "It gave a figure that the call contradicts.",
  spoken_call: "It spoke a tool call in place of making it.",
  own_rule: "It broke one of the agent's own rules.",
};
const code = (text) => h("code", text);

// For each kind of note: its icon, tone, title and the rest.
const NOTES = {
  fact: (d) => (d.holds ? ["check", "good", "Fact", [code(d.name), " holds"]] : ["alert", "warn", "Fact", [code(d.name), " no longer holds"]]),
  consent: (d) => {
    const [title, tone] = DECISIONS[d.decision] ?? [label(d.decision), "warn"];
    const evidence = pairs(["Played", d.played], ["Caller said", d.said ?? "(no transcript)"], ["Model's verdict", d.verdict]);
    return ["shield", tone, title, h("details", h("summary", d.read), evidence)];
  },
  quiz: (d) => ["check", d.grade === "correct" ? "good" : "warn", label(d.grade), `${d.question} Judged by ${d.judged_by}.`],
  handoff: (d) => ["arrow", "live", "Handoff", [code(d.old_agent_id), " to ", code(d.new_agent_id), ` (${d.reason})`]],
  transfer: (d) => ["phone", d.outcome === "transferred" ? "live" : "bad", "Transfer", [code(d.name), ` ${d.outcome}`]],
  signal: (d) => ["bolt", "live", "Signal", [code(`${d.name} ${json(d.payload)}`), " ", delivery(d)]],
  lookup: (d) => {
    const result = d.found.length ? `found in ${[...new Set(d.found)].join(", ")}` : d.locked.length ? `is behind ${d.locked.join(", ")}` : "found nothing";
    return ["book", d.found.length || d.ahead ? null : "warn", d.ahead ? "Looked ahead" : "Lookup", `“${d.question}” ${result}`];
  },
  repair: (d) => ["repair", "warn", "Repaired", [REPAIRS[d.what] ?? label(d.what), d.where && [" ", code(d.where)]]],
  tool_refused: (d) => ["lock", "warn", "Not run", [code(`${d.name} ${json(d.arguments)}`), " ", badge(label(d.why))]],
  reply_stopped: (d) => ["alert", d.reported_only ? "bad" : "warn", falseReply(d), [`“${d.words}” `, FALSEHOODS[d.why] ?? label(d.why), d.tool && [" ", code(d.tool)]]],
  speech_delayed: (d) => ["alert", "warn", "Speech delayed", `Its audio waited ${duration(d.seconds)} for its text to be checked.`],
  sound: (d) => ["mic", null, "No turn", SOUNDS[d.was] ?? label(d.was)],
  notice: (d) => ["shield", "good", "Notice heard", d.text],
  language: (d) => ["arrow", "live", "Language", ["The call goes on in ", code(d.language)]],
  resumed: () => ["repair", "warn", "Resumed", "Another job took the call over."],
  ended: (d) => ["phone", null, "Ended", label(d.reason)],
};

const SOUNDS = {
  listening: "The caller made a listening noise.",
  echo: "The agent's own speech came back as an echo.",
  aside: "The caller spoke to someone else.",
  no_words: "The sound had no words.",
};
const falseReply = (d) => (d.reported_only ? "False reply played" : "Reply stopped");
const delivery = ({ outcome }) => badge(label(outcome ?? "on its way"), outcome === "delivered" ? "good" : outcome === "no_frontend" ? null : "warn");

export function callPage(id) {
  const page = h("div");
  const refresh = () => load(page, async (signal) => review(await api(`calls/${id}`, {}, { signal }), refresh));
  refresh();
  return [h("a.back", { href: "#/calls" }, icon("back"), "All calls"), page];
}

function review({ call, turns }, refresh) {
  const latencies = turns.map((turn) => turn.latency).filter((latency) => latency != null);
  const earlier = call.continues && [" · continues ", h("a", { href: `#/${callPath(call.continues)}` }, call.continues)];
  const legend = h("ul.legend", Object.entries(LEGEND).map(([kind, name]) => h("li", { "data-kind": kind }, name)));
  return [
    h("div.heading",
      h("div",
        h("div.badges", h("h1", call.agent), ending(call.end_reason)),
        h("p.muted", moment(call.started_at), call.caller_number && ` · ${call.caller_number}`, " · ", code(call.id), earlier)),
      !call.ended_at && h("button", { onclick: refresh }, icon("repair"), "Refresh"),
      h("a.button", { href: `api/${callPath(call.id)}/export`, download: `${call.id}.json` }, icon("download"), "Export")),
    stats(
      ["Length", call.ended_at ? clock(call.ended_at - call.started_at) : "–", plural(call.turns, "turn")],
      ["Mean latency", duration(call.latency), latencies.length > 0 && `slowest ${duration(Math.max(...latencies))}`],
      ["Tool runs", count(call.tools), call.failures ? `${count(call.failures)} failed` : "none failed"],
      ["Repairs", count(call.repairs), call.resumes ? `resumed ${plural(call.resumes, "time")}` : "by the router"],
      ["Cost", money(call.cost), `${count(call.input_tokens + call.output_tokens)} tokens${call.cost == null ? ", unpriced" : ""}`]),
    h("div.columns",
      h("section.card.timeline",
        h("header", h("h2", "Timeline"), legend),
        turns.length ? h("ol", turns.map((turn) => turnOf(turn, call))) : state("list", "Nothing has been said yet")),
      h("aside", summary(turns, call))),
  ];
}

function turnOf(turn, call) {
  const line = ({ who, by_caller, text, interrupted }) =>
    h("p.line", { "data-kind": by_caller ? "caller" : "speech" },
      h("b", by_caller ? "Caller" : who),
      h("span", { dir: "auto" }, text || h("em.muted", "No transcript"), interrupted && [" ", badge("cut short", "warn")]));
  const note = ({ kind, data }) => {
    const [picture, tone, title, rest] = NOTES[kind](data);
    return h("li", { "data-tone": tone }, icon(picture), h("b", title), h("div", rest));
  };
  return h("li.turn", { id: `turn-${turn.number}`, tabindex: -1 },
    h("header",
      h("h3", turn.number ? `Turn ${turn.number}` : "Opening"),
      h("span.muted", clock(turn.began - call.started_at), turn.cost ? ` · ${money(turn.cost)}` : null),
      turn.latency != null && badge(`answered in ${duration(turn.latency)}`, turn.latency > 2 ? "warn" : null)),
    turn.lines.map(line),
    turn.spans.length > 0 && h("details.timing", { open: turn.number > 0, "data-fixed": turn.number > 0 }, h("summary", "Timing"), waterfall(turn)),
    turn.notes.length > 0 && h("ul.notes", turn.notes.map(note)));
}

function summary(turns, call) {
  const jump = (turn, ...content) => h("li", h("button", { onclick: () => document.getElementById(`turn-${turn.number}`).focus() }, content));
  const section = (title, kinds, describe) => {
    const found = turns.flatMap((turn) => turn.notes.filter(({ kind }) => kinds.includes(kind)).map((note) => jump(turn, describe(note.data), h("small", clock(note.at - call.started_at)))));
    return found.length > 0 && [h("h3", title), h("ul.jumps", found)];
  };
  const answered = turns.filter((turn) => turn.latency != null);
  const slowest = Math.max(...answered.map((turn) => turn.latency));
  const bar = (turn) => jump(turn, h("span", `Turn ${turn.number}`), h("i.meter", { "--share": `${(100 * turn.latency) / slowest}%` }), h("small", duration(turn.latency)));
  const outline = [
    section("Facts", ["fact"], (d) => badge(d.holds ? d.name : `${d.name} withdrawn`, d.holds ? "good" : "warn")),
    section("Consent", ["consent"], (d) => h("span", `${label(d.decision)}: ${d.read}`)),
    section("Signals", ["signal"], (d) => code(d.name)),
    section("Handoffs", ["handoff", "transfer"], (d) => h("span", `To ${d.new_agent_id ?? d.name}`)),
    section("False replies", ["reply_stopped"], (d) => h("span", falseReply(d))),
    section("Repairs", ["repair"], (d) => h("span", label(d.what))),
  ];
  return [
    outline.some(Boolean) && card("What came of it", outline),
    answered.length > 0 && card("Latency by turn", h("ul.jumps", answered.map(bar))),
    card("Keep it as a test", h("code.command", `onevoice test ${call.agent} --from-call ${call.id}`)),
  ];
}
