// Plays a call's recording in step with its transcript. The recording starts when the call did.

import { callPath, h, icon, sentence } from "./ui.js";

const LEAD = 0.5; // seconds. A caller has begun a moment before their speech is noticed
let fetched = null; // the address of the latest recording, which the browser keeps until it is revoked

/** A caller's line has the time at which it ended, and an agent's the time at which it began. */
function startOf(turn, index) {
  const line = turn.lines[index];
  return line.by_caller ? (turn.lines[index - 1]?.at ?? turn.began) - LEAD : line.at;
}

/** From the start of the speech that had the read-back to the end of the caller's answer. */
function consentTimes(turns, turn, { data }) {
  const speeches = turns.flatMap(({ spans }) => spans).filter(({ kind, start }) => kind === "speech" && start < (data.read_at ?? turn.began));
  return [speeches.at(-1)?.start ?? turn.began - LEAD, turn.at];
}

export function player(call, turns) {
  const address = `api/${callPath(call.id)}/recording`;
  const audio = h("audio", { controls: true, hidden: true, "aria-label": "Recording" });
  const problem = h("span", { role: "alert" });
  const start = h("button", { onclick: () => play(call.started_at) }, icon("play"), "Play the recording");
  const download = h("a.button.quiet", { href: address, download: `${call.id}.ogg` }, icon("download"), "Audio");
  const element = h("section.card.player", start, audio, problem, download);
  const lines = []; // in the order in which they began
  let marked; // the one that is playing
  let loading = null;
  let end = Infinity;

  async function load() {
    const response = await fetch(address).catch(() => Promise.reject(new Error("the console's server does not answer")));
    if (response.status === 401) dispatchEvent(new Event("signedout"));
    if (!response.ok) throw new Error((await response.json().catch(() => ({}))).problem ?? `the server answered ${response.status}`);
    const file = await response.blob();
    URL.revokeObjectURL(fetched);
    audio.src = fetched = URL.createObjectURL(file);
    await new Promise((resolve, reject) => {
      audio.onloadedmetadata = resolve;
      audio.onerror = () => reject(new Error("this browser cannot play Ogg Opus. Download the audio instead"));
    });
    [start.hidden, audio.hidden] = [true, false];
  }

  async function play(from, until = Infinity) {
    problem.textContent = "";
    element.ariaBusy = "true";
    try {
      await (loading ??= load());
      const position = Math.max(0, from - call.started_at);
      if (position >= audio.duration) throw new Error("the recording ends before that");
      audio.currentTime = position;
      end = until - call.started_at;
      await audio.play();
    } catch (error) {
      if (audio.hidden) loading = null;
      if (error.name !== "AbortError") problem.textContent = `${sentence(error.message)}.`;
    }
    element.ariaBusy = "false";
  }

  function follow() {
    if (audio.currentTime >= end) audio.pause();
    const current = lines.findLast(({ from }) => from <= call.started_at + audio.currentTime + 0.01)?.button.parentElement;
    if (current === marked) return;
    marked?.removeAttribute("aria-current");
    (marked = current)?.setAttribute("aria-current", "true");
    if (!audio.paused && end === Infinity) current?.scrollIntoView({ block: "nearest" });
  }

  audio.addEventListener("timeupdate", follow);
  audio.addEventListener("pause", () => audio.paused && (end = Infinity));
  const playConsent = (turn, note) => play(...consentTimes(turns, turn, note));
  return {
    element,
    playConsent,
    consentButton: (turn, note) => h("button.play", { onclick: () => playConsent(turn, note) }, icon("play"), "Play the read-back and the answer"),
    lineButton(turn, index) {
      const from = startOf(turn, index);
      const button = h("button.play.quiet", { title: "Play from here", "aria-label": "Play from here", onclick: () => play(from) }, icon("play"));
      lines.splice(lines.findLastIndex((line) => line.from <= from) + 1, 0, { from, button });
      return button;
    },
  };
}
