// The talk page: the line to the agent, and its transcript.

import { hangUp, join, rejoin } from "./onevoice.js";
import { Panels } from "./panels.js";
import { api, callPath, fill, h, icon, label, sentence, state } from "./ui.js";
import "./vendor/livekit-client.umd.js";

const { Room, RoomEvent, DisconnectReason, createLocalAudioTrack } = globalThis.LivekitClient;
const ENDPOINT = "api/token";
const MICROPHONE = "console.microphone";
const PATIENCE = 10_000; // ms for an agent to join
const LONGEST_MESSAGE = 2000;

export async function talkPage() {
  const talk = new Talk(await api("agent"));
  talk.open(rejoin, sessionStorage.getItem(MICROPHONE) === "on");
  return talk.element;
}

class Talk {
  lines = new Map();

  constructor(agent) {
    this.agent = agent;
    this.status = h("p.status", { role: "status" });
    this.actions = h("div.actions");
    this.problem = h("p.problem", { role: "alert" });
    this.transcript = h("div.transcript", { role: "log", "aria-label": "Transcript", tabindex: 0 });
    this.message = h("input", { "aria-label": "Message", autocomplete: "off", maxlength: LONGEST_MESSAGE });
    this.send = h("button.primary.round", { "aria-label": "Send" }, icon("send"));
    this.side = h("aside");
    const onsubmit = (event) => {
      event.preventDefault();
      this.type().catch((error) => this.complain(error));
    };
    const orb = h("span.orb", { "aria-hidden": "true" }, [1, 2, 3, 4].map(() => h("i")));
    this.element = h("div.columns.talk",
      h("section.card.conversation",
        h("header", orb, h("div", h("h1", agent.name), this.status), this.actions),
        this.problem,
        this.transcript,
        h("form.composer", { onsubmit }, this.message, this.send)),
      this.side);
    fill(this.side, new Panels(agent).element);
    fill(this.transcript, state("mic", `Try ${agent.name}`, h("p", "Call with your microphone, or by typing. Facts, tool runs and RPCs appear as they happen."), agent.model && h("small", agent.model)));
    // It is back at its top after a visit to another page, and shorter once a keyboard is up.
    new ResizeObserver(() => (this.transcript.scrollTop = this.transcript.scrollHeight)).observe(this.transcript);
    this.rest("Ready");
  }

  show(phase, text) {
    this.element.dataset.phase = phase;
    fill(this.status, text);
    const { message } = this;
    const wasOff = message.disabled;
    message.disabled = this.send.disabled = ["idle", "connecting"].includes(phase);
    message.placeholder = phase === "idle" ? "Start a call to type" : "Type a message";
    if (wasOff && !message.disabled && this.typing) message.focus();
  }

  offer(...buttons) {
    const focused = this.actions.contains(document.activeElement);
    fill(this.actions, buttons);
    if (focused) this.actions.querySelector("button")?.focus();
  }

  rest(text, callId) {
    this.show("idle", text);
    this.offer(
      callId && h("a.button", { href: `#/${callPath(callId)}` }, "Review this call"),
      h("button", { onclick: () => this.open(join, false) }, "Call by typing"),
      h("button.primary", { onclick: () => this.open(join, true) }, icon("mic"), "Call with microphone"));
  }

  complain(error) {
    const denied = { NotAllowedError: "Allow the microphone for this page, or call by typing.", NotFoundError: "There is no microphone. You can call by typing." };
    fill(this.problem, denied[error.name] ?? sentence(error.message));
  }

  /** `enter` is `join` or `rejoin`. */
  async open(enter, speaking) {
    if (this.room) return;
    const room = (this.room = new Room());
    let microphone, panels;
    this.typing = !speaking;
    fill(this.problem);
    this.show("connecting", "Connecting…");
    try {
      if (enter === join) {
        if (speaking && !navigator.mediaDevices) throw new Error("A browser offers its microphone only to https:// or localhost.");
        // Asked for first, or the greeting would play while the browser is still asking.
        microphone = speaking && (await createLocalAudioTrack());
        this.agent = await api("agent");
        Panels.forget();
      }
      panels = new Panels(this.agent, room, enter === rejoin ? (turns) => this.restore(turns) : null);
      this.listen(room, panels);
      if ((await enter(room, ENDPOINT)) === false) {
        Panels.forget();
        return this.close(panels, "Ready");
      }
      fill(this.side, panels.element);
      if (enter === join || !this.lines.size) fill(this.transcript);
      this.connected(room, panels);
    } catch (error) {
      if (microphone) microphone.stop();
      this.complain(error);
      return this.close(panels, "The call did not start");
    }
    if (microphone) await room.localParticipant.publishTrack(microphone).catch((error) => this.complain(error));
    await this.setMicrophone(speaking);
  }

  close(panels, text) {
    this.room?.removeAllListeners().disconnect();
    this.room = null;
    this.lines.clear();
    panels?.stop();
    this.rest(text, panels?.callId);
  }

  listen(room, panels) {
    room.registerTextStreamHandler("lk.transcription", async (reader, { identity }) => {
      const mine = identity === room.localParticipant.identity;
      if (!mine && !room.remoteParticipants.get(identity)?.isAgent) return;
      let text = "";
      try {
        for await (const piece of reader) this.write(reader.info.attributes["lk.segment_id"] ?? reader.info.id, mine, (text += piece));
      } catch {} // the call ended in mid-sentence
    });
    room.on(RoomEvent.TrackSubscribed, (track) => document.body.append(track.attach()));
    room.on(RoomEvent.TrackUnsubscribed, (track) => track.detach().forEach((element) => element.remove()));
  }

  connected(room, panels) {
    this.message.oninput = () => panels.line.typing();
    const agent = () => [...room.remoteParticipants.values()].findLast((each) => each.isAgent);
    const update = () => {
      const { "lk.agent.state": doing = "initializing", "onevoice.call": callId } = agent()?.attributes ?? {};
      if (callId) panels.follow(callId);
      if (room.state !== "connected") this.show("connecting", "Reconnecting…");
      // What is typed before the agent has answered this page may not reach it.
      else if (doing === "initializing" || !panels.answered) this.show("connecting", "Waiting for the agent…");
      else this.show(doing, label(doing));
    };
    panels.onAnswered = update;
    for (const name of ["ParticipantConnected", "ParticipantDisconnected", "ParticipantAttributesChanged", "ConnectionStateChanged"]) room.on(RoomEvent[name], update);
    room.on(RoomEvent.AudioPlaybackStatusChanged, () => this.controls());
    room.on(RoomEvent.Disconnected, (reason) => this.close(panels, reason === DisconnectReason.DUPLICATE_IDENTITY ? "The call moved to another tab" : "Call ended"));
    update();
    this.controls();
    setTimeout(() => {
      if (this.room !== room || agent() || panels.callId) return;
      this.complain(new Error(`No agent has joined. Is a worker for ${this.agent.name} running, with room for a call?`));
      room.once(RoomEvent.ParticipantConnected, () => fill(this.problem));
    }, PATIENCE);
  }

  controls() {
    const { room } = this;
    if (!room) return;
    const on = room.localParticipant.isMicrophoneEnabled;
    this.offer(
      !room.canPlaybackAudio && h("button.primary", { onclick: () => room.startAudio() }, "Turn sound on"),
      h("button", { onclick: () => this.setMicrophone(!on) }, icon(on ? "mic" : "muted"), on ? "Mute" : "Unmute"),
      h("button.danger", { onclick: () => hangUp(room, ENDPOINT).catch((error) => this.complain(error)) }, icon("phone"), "Hang up"));
  }

  async setMicrophone(on) {
    sessionStorage.setItem(MICROPHONE, on ? "on" : "off");
    await this.room?.localParticipant.setMicrophoneEnabled(on).catch((error) => this.complain(error));
    this.controls();
  }

  async type() {
    const text = this.message.value.trim();
    if (!text) return;
    const { id } = await this.room.localParticipant.sendText(text, { topic: "lk.chat" });
    this.message.value = "";
    this.write(id, true, text);
  }

  bubble(mine, text) {
    return h("p.bubble", { "data-mine": mine }, h("b", mine ? "You" : "Agent"), h("span", { dir: "auto" }, text));
  }

  write(id, mine, text) {
    const { transcript, lines } = this;
    const following = transcript.scrollHeight - transcript.scrollTop - transcript.clientHeight < 80;
    if (!lines.has(id)) lines.set(id, transcript.appendChild(this.bubble(mine, "")));
    transcript.querySelector(".state")?.remove();
    fill(lines.get(id).lastChild, text);
    if (following || mine) transcript.scrollTop = transcript.scrollHeight;
  }

  /** What was said before a reload comes from the journal, so that the browser never stores it. */
  restore(turns) {
    const said = turns.flatMap((turn) => turn.lines).filter((line) => line.text);
    this.transcript.prepend(...said.map((line) => this.bubble(line.by_caller, line.text)));
    this.transcript.scrollTop = this.transcript.scrollHeight;
  }
}
