// The talk page's transcript.

import { fill, h } from "./ui.js";

const bubble = (mine, text) => h("p.bubble", { "data-mine": mine }, h("b", mine ? "You" : "Agent"), h("span", { dir: "auto" }, text));

export class Transcript {
  lines = new Map();

  constructor(placeholder) {
    this.element = h("div.transcript", { role: "log", "aria-label": "Transcript", tabindex: 0 }, placeholder);
    // It is back at its top after a visit to another page, and shorter once a keyboard is up.
    new ResizeObserver(() => this.toEnd()).observe(this.element);
  }

  clear() {
    this.lines.clear();
    fill(this.element);
  }

  toEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** Returns the line's bubble. The same `id` again replaces its text. */
  write(id, mine, text) {
    const { element, lines } = this;
    const following = element.scrollHeight - element.scrollTop - element.clientHeight < 80;
    if (!lines.has(id)) lines.set(id, element.appendChild(bubble(mine, "")));
    fill(lines.get(id).querySelector("span"), text);
    if (following || mine) this.toEnd();
    return lines.get(id);
  }

  /** What was said before a reload comes from the journal, so that the browser never stores it. */
  restore(turns) {
    const said = turns.flatMap((turn) => turn.lines).filter((line) => line.text);
    this.element.prepend(...said.map((line) => bubble(line.by_caller, line.text)));
    this.toEnd();
  }
}
