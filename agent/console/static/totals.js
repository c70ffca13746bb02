// Totals over calls, and the questions that nothing answered.

import { fieldTotals } from "./analysis.js";
import { ZONE, address, api, callPath, card, clock, count, dateFormat, duration, ending, fill, filters, folded, h, load, moment, money, plural, state, stats } from "./ui.js";

const FIRST_QUESTIONS = 200;
const dayName = dateFormat({ month: "short", day: "numeric", timeZone: "UTC" });

export function totalsPage(query) {
  const page = h("div");
  const refresh = () =>
    load(page, async (signal) => {
      const [totals, questions] = await Promise.all(["totals", "unanswered"].map((path) => api(path, { ...Object.fromEntries(query), zone: ZONE }, { signal })));
      return totals.calls ? report(totals, questions, query) : h("div.card", state("chart", "No calls to count", h("p", "There are none for this agent and period.")));
    });
  refresh();
  return [h("div.heading", h("h1", "Totals"), h("div.toolbar", filters("totals", query, refresh).controls)), page];
}

function report(totals, questions, query) {
  const ended = totals.calls - (totals.by_end_reason.open ?? 0);
  const priced = totals.calls - totals.unpriced;
  const shares = (counts, name) =>
    h("ul.shares", Object.entries(counts).map(([key, calls]) => h("li", h("span", name(key)), h("i.meter", { "--share": `${(100 * calls) / totals.calls}%` }), h("small", count(calls)))));
  const endedSo = (reason) => h("a", { href: address("calls", new URLSearchParams([...query, ["ended", reason]])) }, ending(reason));
  return [
    stats(
      ["Calls", count(totals.calls), ended > 0 && `${clock(totals.seconds / ended)} long on average`],
      ["Mean latency", duration(totals.latency), `over ${plural(totals.answers, "answer")}`],
      ["Tool runs", count(totals.tools), `${count(totals.failures)} failed`],
      ["Repairs", count(totals.repairs), `${count(totals.resumes)} resumed, ${plural(totals.handoffs, "handoff")}`],
      ["Cost", money(totals.cost), totals.unpriced ? `${plural(totals.unpriced, "call")} unpriced` : `${money(totals.cost / priced)} a call`]),
    h("div.columns",
      h("div.stack", byDay(totals.chart), card("Unanswered questions", unanswered(questions))),
      h("aside", card("How calls ended", shares(totals.by_end_reason, endedSo)), fieldTotals(totals.analyses), card("Agents", shares(totals.by_agent, String)))),
  ];
}

function byDay({ days, zone, cut }) {
  const columns = Object.entries(days).map(([day, calls]) => ({ name: dayName(Date.parse(day)), calls }));
  const most = Math.max(1, ...Object.values(days));
  const column = ({ name, calls }) => {
    const title = `${name}: ${plural(calls, "call")}`;
    return h("li", { title, "aria-label": title, "--share": `${(100 * calls) / most}%` });
  };
  const ends = [...new Set([columns[0], columns.at(-1)])].map(({ name }) => h("small", name));
  const title = `Calls by day (${zone.replaceAll("_", " ")})${cut ? `, the last ${columns.length} only` : ""}`;
  return card(title, h("figure.days", h("small", count(most)), h("ol", columns.map(column)), h("figcaption", ends)));
}

function unanswered({ questions, only_latest }) {
  if (!questions.length) return state("check", "Nothing went unanswered", h("p", "A question lands here when neither the knowledge nor a tool has anything for it."));
  const row = ({ question, times, last_at, call_id }) =>
    h("li", folded(question), h("a", { href: `#/${callPath(call_id)}`, title: "The latest call that asked it" }, moment(last_at)), h("b", `${count(times)}×`));
  const list = h("ul.questions", questions.slice(0, FIRST_QUESTIONS).map(row));
  const showAll = ({ target }) => {
    fill(list, questions.map(row));
    target.remove();
  };
  return [
    only_latest && h("p.muted", `Only the latest ${count(only_latest)} are counted. Choose an agent or a shorter period.`),
    list,
    questions.length > FIRST_QUESTIONS && h("button", { onclick: showAll }, `Show all ${count(questions.length)}`),
  ];
}
