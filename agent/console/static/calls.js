// The list of calls.

import { ZONE, address, api, badge, callPath, clock, count, duration, ending, filters, h, icon, load, moment, money, plural, setTitle, state } from "./ui.js";
import { ENDINGS } from "./words.js";

const COLUMNS = ["Call", "Facts", "Ended", "Length", "Turns", "Latency", "Cost"];
const TROUBLES = [["", "Trouble or not"], ["failures", "With failed tools"], ["false_replies", "With stopped or false replies"], ["repairs", "With repairs"]];
const TYPING_PAUSE = 200;
const PLACE = "onevoice.list";

/** The address of the list that this tab last showed, and how far down it was. */
export const lastPlace = () => JSON.parse(sessionStorage.getItem(PLACE)) ?? { address: "#/calls", top: 0 };
export const forgetPlace = () => sessionStorage.removeItem(PLACE);

export function callsPage(query, about) {
  const results = h("div.card.results");
  const here = () => address("calls", query);
  const remember = () => sessionStorage.setItem(PLACE, JSON.stringify({ address: here(), top: scrollY }));
  let typing;
  let shownAt = location.hash;

  // The address has a mark for where each page after the first begins.
  function pager(name, marks) {
    const to = new URLSearchParams([...[...query].filter(([key]) => key !== "after"), ...(marks || []).map((mark) => ["after", mark])]);
    return h("button", { disabled: !marks, onclick: () => (location.hash = address("calls", to)) }, name);
  }

  async function list(signal) {
    const marks = query.getAll("after");
    setTitle(query.get("search"), "Calls", marks.length && `Page ${marks.length + 1}`);
    const page = await api("calls", { ...Object.fromEntries(query), zone: ZONE }, { signal });
    if (!page.calls.length && !marks.length) return query.size ? nothingFound() : noCalls(about);
    const head = h("tr", COLUMNS.map((name) => h("th", { scope: "col" }, name)));
    return [
      h("table.calls", h("thead", head), h("tbody", page.calls.map(row))),
      h("footer",
        h("span", { role: "status" }, `Page ${marks.length + 1}, ${plural(page.calls.length, "call")}`),
        pager("Newer", marks.length > 0 && marks.slice(0, -1)),
        pager("Older", page.next && [...marks, page.next])),
    ];
  }

  const { change, select, controls } = filters("calls", query, () => {
    shownAt = location.hash;
    remember();
    load(results, list);
  });
  const oninput = ({ target }) => {
    clearTimeout(typing);
    typing = setTimeout(() => target.isConnected && change("search", target.value.trim()), TYPING_PAUSE);
  };
  const search = h("input", { type: "search", "aria-label": "Search calls", placeholder: "Search words, names or ids", maxlength: 300, value: query.get("search"), oninput });
  const endings = [["", "Any ending"], ["open", "In progress"], ...Object.entries(ENDINGS)];

  const before = lastPlace();
  load(results, list).then(() => {
    if (!results.isConnected) return;
    scrollTo(0, before.address === here() ? before.top : 0);
    remember();
    // Going back moves the window before it changes the page, and that is no place in this list.
    const left = new AbortController();
    const keep = () => (results.isConnected ? location.hash === shownAt && remember() : left.abort());
    for (const event of ["scroll", "click", "pagehide"]) addEventListener(event, keep, { capture: true, signal: left.signal });
  });
  return [
    h("div.heading", h("h1", "Calls")),
    h("div.toolbar", h("div.search", icon("search"), search), controls, select("ended", "Ending", endings), select("having", "Trouble", TROUBLES)),
    results,
  ];
}

function row(call) {
  const link = h("a", { href: `#/${callPath(call.id)}` }, call.agent);
  const trouble = [
    call.failures > 0 && badge(plural(call.failures, "failed tool"), "bad"),
    call.false_replies > 0 && badge(plural(call.false_replies, "false reply", "false replies"), "warn"),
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

const nothingFound = () => state("search", "No calls match", h("p", "A call must pass every filter, and have every word that you search for. To find a word by its beginning, end it with *."));

function noCalls({ agent }) {
  const how = agent
    ? h("a.button.primary", { href: "#/talk" }, `Call ${agent}`)
    : h("p", "Try one with ", h("code", "onevoice demo"), ", or point ", h("code", "ONEVOICE_DATABASE_URL"), " at your workers' journal.");
  return state("phone", "No calls yet", h("p", "Each call appears here as soon as it starts."), how);
}
