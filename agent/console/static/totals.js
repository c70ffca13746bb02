// Totals over calls, and the questions that nothing answered.

import { api, callPath, card, clock, count, duration, ending, filters, h, load, moment, money, plural, state, stats } from "./ui.js";

const DAY = 86_400_000;
const MOST_DAYS = 90;
const DATE = new Intl.DateTimeFormat([], { month: "short", day: "numeric", timeZone: "UTC" });

export function totalsPage(query) {
  const page = h("div");
  const refresh = () =>
    load(page, async (signal) => {
      const [totals, questions] = await Promise.all(["totals", "unanswered"].map((path) => api(path, Object.fromEntries(query), { signal })));
      return totals.calls ? report(totals, questions) : h("div.card", state("chart", "No calls to count", h("p", "There are none for this agent and period.")));
    });
  refresh();
  return [h("div.heading", h("h1", "Totals"), h("div.toolbar", filters(query, refresh).controls)), page];
}

function report(totals, questions) {
  const ended = totals.calls - (totals.by_end_reason.open ?? 0);
  const priced = totals.calls - totals.unpriced;
  const shares = (counts, name) =>
    h("ul.shares", Object.entries(counts).map(([key, calls]) => h("li", h("span", name(key)), h("i.meter", { "--share": `${(100 * calls) / totals.calls}%` }), h("small", count(calls)))));
  return [
    stats(
      ["Calls", count(totals.calls), ended > 0 && `${clock(totals.seconds / ended)} long on average`],
      ["Mean latency", duration(totals.latency), `over ${plural(totals.answers, "answer")}`],
      ["Tool runs", count(totals.tools), `${count(totals.failures)} failed`],
      ["Repairs", count(totals.repairs), `${count(totals.resumes)} resumed, ${plural(totals.handoffs, "handoff")}`],
      ["Cost", money(totals.cost), totals.unpriced ? `${plural(totals.unpriced, "call")} unpriced` : `${money(totals.cost / priced)} a call`]),
    h("div.columns",
      h("div.stack", card("Calls by day (UTC)", byDay(totals.by_day)), card("Unanswered questions", unanswered(questions))),
      h("aside", card("How calls ended", shares(totals.by_end_reason, ending)), card("Agents", shares(totals.by_agent, String)))),
  ];
}

function byDay(counts) {
  const known = Object.keys(counts).map(Date.parse);
  const length = Math.min(MOST_DAYS, Math.max(14, (known.at(-1) - known[0]) / DAY + 1));
  const days = Array.from({ length }, (_, index) => new Date(known.at(-1) - (length - 1 - index) * DAY));
  const calls = (day) => counts[day.toISOString().slice(0, 10)] ?? 0;
  const most = Math.max(...days.map(calls));
  const column = (day) => {
    const title = `${DATE.format(day)}: ${plural(calls(day), "call")}`;
    return h("li", { title, "aria-label": title, "--share": `${(100 * calls(day)) / most}%` });
  };
  return h("figure.days", h("small", count(most)), h("ol", days.map(column)), h("figcaption", h("small", DATE.format(days[0])), h("small", DATE.format(days.at(-1)))));
}

function unanswered(questions) {
  if (!questions.length) return state("check", "Nothing went unanswered", h("p", "A question lands here when neither the knowledge nor a tool has anything for it."));
  const row = ({ question, times, last_at, call_id }) =>
    h("li", h("a", { href: `#/${callPath(call_id)}` }, h("span", { dir: "auto" }, question), h("small", `last ${moment(last_at)}`), h("b", `${count(times)}×`)));
  return h("ul.questions", questions.map(row));
}
