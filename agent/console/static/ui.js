// What every page is built from. Strings only ever become text nodes.

import { ENDINGS } from "./words.js";

const ICONS = {
  alert: "M12 8v5m0 3.5v.01M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z",
  arrow: "M4 12h16m-6-6 6 6-6 6",
  back: "m14 6-6 6 6 6",
  bolt: "M13 3 5 14h6l-1 7 8-11h-6l1-7Z",
  book: "M5 19V6a2 2 0 0 1 2-2h12v13H7a2 2 0 0 0 0 4h12M9 8h6",
  chart: "M5 20v-7m7 7V4m7 16V9",
  check: "m5 12.5 4.5 4.5L19 7.5",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  list: "M4 6h16M4 12h16M4 18h10",
  lock: "M8 11V8a4 4 0 0 1 8 0v3M6 11h12v9H6z",
  mic: "M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3ZM6 11a6 6 0 0 0 12 0m-6 6v4",
  muted: "M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3ZM6 11a6 6 0 0 0 12 0m-6 6v4M4 4l16 16",
  phone: "M5 4h4l2 5-2.5 1.5a11 11 0 0 0 5 5L15 13l5 2v4a2 2 0 0 1-2 2A16 16 0 0 1 3 6a2 2 0 0 1 2-2Z",
  play: "M8 5v14l11-7L8 5Z",
  repair: "M20 12a8 8 0 1 1-2.5-5.8M20 4v5h-5",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14Zm9 16-4-4",
  send: "M12 19V5m-6 6 6-6 6 6",
  shield: "M12 3 5 6v6c0 4 3 7.5 7 9 4-1.5 7-5 7-9V6l-7-3Zm-3 9 2 2 4-4",
};

/** `h("p.big", {title}, ...children)`. Attributes and children that are null or false are left out. */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, parts);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export async function api(path, query = {}, init = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  const headers = { "Content-Type": "application/json", ...init.headers };
  const response = await fetch(`api/${path}${given.size ? `?${given}` : ""}`, { ...init, headers }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The console's server does not answer. Is it still running?");
  });
  const body = await response.json().catch(() => ({}));
  if (response.ok) return body;
  if (response.status === 401 && path !== "session") dispatchEvent(new Event("signedout"));
  throw Object.assign(new Error(body.problem ?? `The server answered ${response.status}.`), { status: response.status });
}

export const address = (page, query) => `#/${page}${query.size ? `?${query}` : ""}`;
export const callPath = (id) => `calls/${encodeURIComponent(id)}`;
export const badge = (text, tone) => h("span.badge", { "data-tone": tone }, text);
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const label = (name) => sentence(String(name).replaceAll("_", " "));
/** A code in the plain words that `table` has for it. */
export const plain = (table, code) => (Object.hasOwn(table, code) ? table[code] : label(code));
export const count = (number) => number.toLocaleString();
export const plural = (number, noun, nouns = `${noun}s`) => `${count(number)} ${number === 1 ? noun : nouns}`;
export const json = (value) => (typeof value === "string" ? value : JSON.stringify(value, null, 1).replace(/\n\s*/g, " "));

export function duration(seconds) {
  if (seconds == null) return "–";
  return seconds < 0.9995 ? `${Math.round(seconds * 1000)}\u00a0ms` : `${seconds.toFixed(seconds < 10 ? 2 : 1)}\u00a0s`;
}

export function clock(seconds) {
  const whole = Math.max(0, Math.round(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function money(dollars) {
  if (dollars == null) return "–";
  const digits = dollars > 0 && dollars < 1 ? 3 : 2;
  return `$${dollars.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits })}`;
}

/** Gives a function that writes a date, with its year unless that is this one. */
export function dateFormat(options) {
  const [recent, old, year] = [options, { ...options, year: "numeric" }, { year: "numeric", timeZone: options.timeZone }].map((each) => new Intl.DateTimeFormat([], each));
  return (date) => (year.format(date) === year.format(Date.now()) ? recent : old).format(date);
}

const dayAndTime = dateFormat({ month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
export const moment = (seconds) => dayAndTime(seconds * 1000);
export const ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;

const ORDINARY = ["caller_left", "agent_hung_up", "transferred", "user_initiated", "task_completed", "participant_disconnected"];
const FAULTY = ["model_failed", "internal_error", "error", "job_ended", "lost", "given_up", "queue_full", "waited_too_long", "start_failed", "handoff_stuck"];

export function ending(reason) {
  if (!reason || reason === "open") return badge("In progress", "live");
  return badge(plain(ENDINGS, reason), ORDINARY.includes(reason) ? null : FAULTY.includes(reason) ? "bad" : "warn");
}

export function setTitle(...parts) {
  document.title = [...parts.filter(Boolean), "Onevoice"].join(" · ");
}

const FOLDED_AFTER = 200; // characters

/** A caller's or a model's text. A long one shows its beginning until it is opened. */
export function folded(text) {
  if (text.length <= FOLDED_AFTER) return h("span", { dir: "auto" }, text);
  const beginning = h("span", { dir: "auto" }, [...text.slice(0, FOLDED_AFTER)].slice(0, -1).join(""), "… ");
  return h("details.folded", h("summary", beginning, h("small", `all ${plural([...text].length, "character")}`)), h("span", { dir: "auto" }, text));
}

export const state = (name, title, ...more) => h("div.state", h("span.emblem", icon(name)), h("h2", title), more);

export function failure(error, retry) {
  const again = h("button", { onclick: retry }, "Try again");
  const shown = state("alert", error.status === 404 ? "Not found" : "That did not load", h("p", sentence(error.message)), again);
  shown.role = "alert";
  return shown;
}

/** Shows a placeholder in `place`, then what `make` gives, or why it could not. Only the latest load counts. */
export async function load(place, make) {
  place.loading?.abort();
  const { signal } = (place.loading = new AbortController());
  place.ariaBusy = "true";
  if (!place.firstChild) fill(place, h("div.skeleton", { role: "status", "aria-label": "Loading" }, [1, 2, 3, 4].map(() => h("i"))));
  const content = await make(signal).catch((error) => failure(error, () => load(place, make)));
  if (signal.aborted) return;
  fill(place, content);
  place.ariaBusy = "false";
}

export function stats(...figures) {
  return h("dl.stats", figures.map(([name, value, hint]) => h("div", h("dt", name), h("dd", value), hint && h("dd.hint", hint))));
}

export const pairs = (...rows) => h("dl.pairs", rows.filter(([, value]) => value != null && value !== "").map(([name, value]) => [h("dt", name), h("dd", value)]));

export const card = (title, ...content) => h("section.card", h("h2", title), content);

/** The choice of agent and period, and `select` for more. They live in the address, so that a view can be linked to. */
export function filters(page, query, onChange) {
  const change = (name, value) => {
    value ? query.set(name, value) : query.delete(name);
    query.delete("after");
    history.replaceState(null, "", address(page, query));
    onChange();
  };
  // The address may hold a value that is not among the choices, and the control must not hide that.
  const options = (name, choices) => {
    const chosen = query.get(name) ?? "";
    const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen]];
    return all.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  };
  const select = (name, title, choices) => h("select", { "aria-label": title, onchange: ({ target }) => change(name, target.value) }, options(name, choices));
  const agents = (names) => [["", "All agents"], ...names.map((name) => [name, name])];
  const agent = select("agent", "Agent", agents([]));
  api("agents").then((names) => fill(agent, options("agent", agents(names))), () => {}); // the page's own request shows why
  const periods = [["", "All time"], ["1", "Last 24 hours"], ["7", "Last 7 days"], ["30", "Last 30 days"]];
  return { change, select, controls: [agent, select("days", "Period", periods)] };
}
