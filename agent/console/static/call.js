// One call, turn by turn.

import { analysisCard } from "./analysis.js";
import { lastPlace } from "./calls.js";
import { code, falseReply, fault, note } from "./notes.js";
import { player } from "./player.js";
import { api, badge, callPath, card, clock, count, duration, ending, h, icon, load, moment, money, plain, plural, setTitle, state, stats } from "./ui.js";
import { isFault, waterfall } from "./waterfall.js";
import { DECISIONS, TRANSFERS, WITHHELD } from "./words.js";

const AT_ONCE = 40; // turns whose timings are drawn between two frames
const LEGEND = { caller: "Caller", waiting: "Model waits", model: "Model output", queue: "Queue", tool: "Tool", speech: "Reply" };

export function callPage(id) {
  const page = h("div");
  const refresh = () =>
    load(page, async (signal) => {
      const found = await api(`calls/${id}`, {}, { signal });
      if (page.isConnected) setTitle(`Call to ${found.call.agent}, ${moment(found.call.started_at)}`);
      return review(found, refresh);
    });
  refresh();
  return [h("a.back", { href: lastPlace().address }, icon("back"), "All calls"), page];
}

function review({ call, turns, test, recorded, analysis }, refresh) {
  const audio = recorded ? player(call, turns) : null;
  const repairs = turns.flatMap((turn) => turn.notes.filter(({ kind }) => kind === "repair"));
  const failed = repairs.filter(({ data }) => data.failed).length;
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
      ["Repairs", count(repairs.length - failed), failed ? plural(failed, "failed attempt") : call.resumes ? `resumed ${plural(call.resumes, "time")}` : "by the router"],
      ["Cost", money(call.cost), `${count(call.input_tokens + call.output_tokens)} tokens${call.cost == null ? ", unpriced" : ""}`]),
    audio?.element,
    h("div.columns.call",
      h("aside.outcome", analysisCard(analysis, call), outcome(turns, call, audio)),
      h("section.card.timeline",
        h("header", h("h2", "Timeline"), legend),
        turns.length ? turnList(turns, call, audio) : state("list", "Nothing has been said yet")),
      h("aside", latencyByTurn(turns), keepAsTest(test))),
  ];
}

function whyWithheld(reasons, call) {
  const words = (reason) => plain(WITHHELD, reason === "undecided" && call.ended_at ? "never_decided" : reason);
  return h("small.withheld", icon("lock"), `Withheld: ${reasons.map(words).join("; ")}`);
}

/** The timings are most of a long call's page, so it is shown before they have all been drawn. */
function turnList(turns, call, audio) {
  const items = turns.map((turn) => turnOf(turn, call, audio));
  const list = h("ol", items);
  function drawTimings(first) {
    const end = Math.min(first + AT_ONCE, turns.length);
    for (let at = first; at < end; at++) items[at].querySelector(".timing")?.append(waterfall(turns[at]));
    if (end < turns.length) requestAnimationFrame(() => setTimeout(() => list.isConnected && drawTimings(end)));
  }
  drawTimings(0);
  return list;
}

function turnOf(turn, call, audio) {
  const line = ({ who, by_caller, at, text, interrupted, withheld }, index) =>
    h("p.line", { "data-kind": by_caller ? "caller" : "speech", "data-at": at },
      h("b", by_caller ? "Caller" : who),
      h("span", { dir: "auto" }, text || h("em.muted", "No transcript"), interrupted && [" ", badge("cut short", "warn")], withheld.length > 0 && whyWithheld(withheld, call)),
      audio?.lineButton(turn, index));
  return h("li.turn", { id: `turn-${turn.number}`, tabindex: -1 },
    h("header",
      h("h3", turn.number ? `Turn ${turn.number}` : "Opening"),
      h("span.muted", clock(turn.began - call.started_at), turn.cost ? ` · ${money(turn.cost)}` : null),
      turn.latency != null && badge(`answered in ${duration(turn.latency)}`, turn.latency > 2 ? "warn" : null)),
    turn.lines.map(line),
    turn.spans.length > 0 && h("details.timing", { open: turn.number > 0 || turn.spans.some(isFault), "data-fixed": turn.number > 0 }, h("summary", "Timing")),
    turn.notes.length > 0 && h("ul.notes", turn.notes.map((each) => note(each, each.kind === "consent" && audio?.consentButton(turn, each)))));
}

const jump = (turn, ...content) => h("li", h("button", { onclick: () => document.getElementById(`turn-${turn.number}`).focus() }, content));

function outcome(turns, call, audio) {
  // `describe` gives nothing for a note that does not belong in the section. A run of like ones is one row.
  const section = (title, kinds, describe) => {
    const rows = [];
    for (const turn of turns) {
      for (const { kind, at, data } of turn.notes) {
        const shown = kinds.includes(kind) && describe(data);
        if (shown && rows.at(-1)?.shown.isEqualNode(shown)) rows.at(-1).times += 1;
        else if (shown) rows.push({ turn, at, shown, times: 1 });
      }
    }
    const row = ({ turn, at, shown, times }) => jump(turn, shown, h("small", times > 1 && `${times}× from `, clock(at - call.started_at)));
    return rows.length > 0 && [h("h3", title), h("ul.jumps", rows.map(row))];
  };
  const sections = [
    section("Facts", ["fact"], (d) => badge(d.holds ? d.name : `${d.name} withdrawn`, d.holds ? "good" : "warn")),
    section("Consent", ["consent"], (d) => h("span", `${plain(DECISIONS, d.decision)}: ${d.read}`)),
    section("Signals", ["signal"], (d) => code(d.name)),
    section("Handoffs", ["handoff", "transfer"], (d) => h("span", `To ${d.new_agent_id ?? d.name}`, d.outcome && `. ${plain(TRANSFERS, d.outcome)}`)),
    section("False replies", ["reply_stopped"], (d) => h("span", falseReply(d))),
    section("Repairs", ["repair"], (d) => !d.failed && h("span", fault(d))),
    section("Failed attempts", ["repair"], (d) => d.failed && h("span", fault(d))),
  ];
  return sections.some(Boolean) && card("What came of it", sections);
}

function latencyByTurn(turns) {
  const answered = turns.filter((turn) => turn.latency != null);
  const slowest = Math.max(...answered.map((turn) => turn.latency));
  const bar = (turn) => jump(turn, h("span", `Turn ${turn.number}`), h("i.meter", { "--share": `${(100 * turn.latency) / slowest}%` }), h("small", duration(turn.latency)));
  return answered.length > 0 && card("Latency by turn", h("ul.jumps", answered.map(bar)));
}

function keepAsTest({ command, knows_folder }) {
  const where = knows_folder
    ? "Run it where the agent's files are, with this journal's ONEVOICE_DATABASE_URL."
    : "This call does not say where its agent's files are. Put the agent's folder in place of its name.";
  return card("Keep it as a test", h("code.command", command), h("small", where));
}
