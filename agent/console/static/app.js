// Chooses the page from the address, and asks for the token when the server wants one.

import { callPage } from "./call.js";
import { callsPage, forgetPlace } from "./calls.js";
import { totalsPage } from "./totals.js";
import { api, failure, fill, h, icon, load, sentence, setTitle, state } from "./ui.js";

const [main, nav, signOut] = ["main", "nav", "#sign-out"].map((selector) => document.querySelector(selector));
let about, talk, live;

// It is made once, so that a call goes on while other pages are looked at.
function talkPage() {
  if (!talk) load((talk = h("div")), async () => (await import("./talk.js")).talkPage());
  return talk;
}

// So is this, which also rings there. It is made anew for each sign-in.
function livePage() {
  if (!live) load((live = h("div")), async () => (await import("./live.js")).livePage(about));
  return live;
}

function show(event) {
  if (!about) return;
  const [path, search] = location.hash.slice(2).split("?");
  const [name, id] = path.split("/");
  const query = new URLSearchParams(search);
  const pages = {
    ...(about.agent && { talk: ["Talk", "mic", talkPage] }),
    calls: ["Calls", "list", () => (id ? callPage(id) : callsPage(query, about))],
    live: ["Live", "phone", livePage],
    totals: ["Totals", "chart", () => totalsPage(query)],
  };
  const current = Object.hasOwn(pages, name) ? name : Object.keys(pages)[0];
  const link = ([key, [title, picture]]) => h("a", { href: `#/${key}`, "aria-current": key === current && "page" }, icon(picture), title);
  fill(nav, Object.entries(pages).map(link));
  setTitle(pages[current][0]); // a page may go on to say more
  fill(main, pages[current][2]());
  if (event) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
}

function signIn() {
  about = live = null;
  const token = h("input", { type: "password", id: "token", required: true, autocomplete: "current-password", pattern: "\\s*[!-~]+\\s*" });
  const problem = h("p.problem", { role: "alert" });
  const onsubmit = (event) => {
    event.preventDefault();
    const headers = { Authorization: `Bearer ${token.value.trim()}` };
    api("session", {}, { method: "POST", headers }).then(start, (error) => fill(problem, sentence(error.message), "."));
  };
  const form = h("form", { onsubmit }, h("label", { for: "token" }, "Token"), token, h("button.primary", "Sign in"), problem);
  const hint = h("p", "Enter the value of ", h("code", "ONEVOICE_CONSOLE_TOKEN"), ", or your own token if you are a supervisor.");
  fill(nav);
  signOut.hidden = true;
  setTitle("Sign in");
  fill(main, h("div.card.sign-in", state("lock", "This console is locked", hint, form)));
  token.focus();
}

async function leave() {
  main.querySelector(".signed-in")?.remove();
  try {
    await api("session", {}, { method: "DELETE" });
    forgetPlace();
    location.reload();
  } catch (error) {
    main.prepend(h("p.problem.signed-in", { role: "alert" }, `You are still signed in. ${sentence(error.message)}`));
    scrollTo(0, 0);
  }
}

async function start() {
  try {
    about = await api("console");
    signOut.hidden = !about.locked;
    if (about.agent && sessionStorage.getItem("console.call")) talkPage(); // a reload on any page goes back into the call
    if (about.supervisor) livePage();
    show();
  } catch (error) {
    if (error.status !== 401) fill(main, failure(error, start));
  }
}

main.tabIndex = -1;
signOut.addEventListener("click", leave);
addEventListener("hashchange", show);
addEventListener("signedout", () => document.querySelector(".sign-in") || signIn());
start();
