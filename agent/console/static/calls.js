// The list of calls.

import { api, badge, callPath, clock, count, duration, ending, filters, h, icon, load, moment, money, plural, state } from "./ui.js";

const COLUMNS = ["Call", "Facts", "Ended", "Length", "Turns", "Latency", "Cost"];
const TYPING_PAUSE = 200;

export function callsPage(query, about) {
  const results = h("div.card.results");
  let marks = []; // where each page after the first begins
  let typing;

  const turn = (to, button) => {
    marks = to;
    refresh().then(() => (results.querySelector(`[name=${button}]:enabled`) ?? results.querySelector("button:enabled"))?.focus());
  };
  const refresh = () =>
    load(results, async (signal) => {
      const page = await api("calls", { ...Object.fromEntries(query), after: marks.at(-1) }, { signal });
      if (!page.calls.length && !marks.length) return query.size ? nothingFound() : noCalls(about);
      const head = h("tr", COLUMNS.map((name) => h("th", { scope: "col" }, name)));
      return [
        h("table.calls", h("thead", head), h("tbody", page.calls.map(row))),
        h("footer",
          h("span", { role: "status" }, `Page ${marks.length + 1}, ${plural(page.calls.length, "call")}`),
          h("button", { name: "newer", disabled: !marks.length, onclick: () => turn(marks.slice(0, -1), "newer") }, "Newer"),
          h("button", { name: "older", disabled: !page.next, onclick: () => turn([...marks, page.next], "older") }, "Older")),
      ];
    });

  const { change, controls } = filters(query, () => {
    marks = [];
    refresh();
  });
  const oninput = ({ target }) => {
    clearTimeout(typing);
    typing = setTimeout(() => target.isConnected && change("search", target.value.trim()), TYPING_PAUSE);
  };
  const search = h("input", { type: "search", "aria-label": "Search calls", placeholder: "Search words, tools, facts or ids", maxlength: 300, value: query.get("search"), oninput });
  refresh();
  return [h("div.heading", h("h1", "Calls")), h("div.toolbar", h("div.search", icon("search"), search), controls), results];
}

function row(call) {
  const link = h("a", { href: `#/${callPath(call.id)}` }, call.agent);
  const trouble = [
    call.failures > 0 && badge(`${count(call.failures)} failed`, "bad"),
    call.repairs > 0 && badge(plural(call.repairs, "repair"), "warn"),
  ];
  return h("tr",
    h("td", link, h("small", moment(call.started_at), " · ", call.caller_number ?? call.id)),
    h("td", h("div.badges", call.facts.map((fact) => badge(fact, "good")))),
    h("td", h("div.badges", ending(call.end_reason), trouble)),
    h("td", { "data-name": "Length" }, call.ended_at ? clock(call.ended_at - call.started_at) : "–"),
    h("td", { "data-name": "Turns" }, count(call.turns)),
    h("td", { "data-name": "Latency" }, duration(call.latency)),
    h("td", { "data-name": "Cost" }, money(call.cost)));
}

const nothingFound = () => state("search", "No calls match", h("p", "A call must have every word that you search for. Try fewer, or a longer period."));

function noCalls({ agent }) {
  const how = agent
    ? h("a.button.primary", { href: "#/talk" }, `Call ${agent}`)
    : h("p", "Try one with ", h("code", "onevoice demo"), ", or point ", h("code", "ONEVOICE_DATABASE_URL"), " at your workers' journal.");
  return state("phone", "No calls yet", h("p", "Each call appears here as soon as it starts."), how);
}
