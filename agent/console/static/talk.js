// The talk page: the line to the agent, and its transcript.

import { hangUp, join, rejoin } from "./onevoice.js";
import { Panels } from "./panels.js";
import { Transcript } from "./transcript.js";
import { answers, badEnding, errorAdvice, goneAgent, microphoneAdvice, noAgent, serverTrouble, silentAgent } from "./trouble.js";
import { api, callPath, fill, h, icon, label, state } from "./ui.js";
import "./vendor/livekit-client.umd.js";

const { Room, RoomEvent, DisconnectReason, createLocalAudioTrack } = globalThis.LivekitClient;
const ENDPOINT = "api/token";
const MICROPHONE = "console.microphone";
const CALL = "console.call"; // this tab's call, and its agent as it was then: the files may have changed since
const PATIENCE = 10_000; // ms for an agent to join
const CHECK_EVERY = 2000; // ms
const LONGEST_MESSAGE = 2000;
const agentIn = (room) => [...room.remoteParticipants.values()].findLast((each) => each.isAgent);

export async function talkPage() {
  const earlier = JSON.parse(sessionStorage.getItem(CALL));
  const talk = new Talk(earlier?.agent ?? (await api("agent")));
  if (earlier) talk.resume(earlier.callId);
  return talk.element;
}

class Talk {
  unconfirmed = new Set(); // the bubbles that were typed since the agent was last heard from

  constructor(agent) {
    this.agent = agent;
    this.status = h("p.status", { role: "status" });
    this.actions = h("div.actions");
    this.problem = h("p.problem", { role: "alert" });
    this.transcript = new Transcript(state("mic", `Try ${agent.name}`, h("p", "Call with your microphone, or by typing. Facts, tool runs and RPCs appear as they happen."), agent.model && h("small", agent.model)));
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
        this.transcript.element,
        h("form.composer", { onsubmit }, this.message, this.send)),
      this.side);
    fill(this.side, new Panels(agent).element);
    this.rest("Ready");
  }

  show(phase, text) {
    this.element.dataset.phase = phase;
    document.body.toggleAttribute("data-in-call", phase !== "idle");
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
      h("button", { onclick: () => this.call(false) }, "Call by typing"),
      h("button.primary", { onclick: () => this.call(true) }, icon("mic"), "Call with microphone"));
  }

  advise(advice) {
    const next = h("p", advice);
    // An alert that is drawn again is read out again.
    if (next.textContent !== this.problem.textContent) fill(this.problem, [...next.childNodes]);
    document.body.toggleAttribute("data-trouble", Boolean(advice));
  }

  /** A server that has gone explains a failure better than the failure's own words do. */
  async complain(error) {
    const { attempt } = this;
    const trouble = await serverTrouble(this.agent, { livekit: true });
    if (attempt === this.attempt) this.advise(trouble?.advice ?? errorAdvice(error));
  }

  async call(speaking) {
    if (this.room) return;
    const attempt = (this.attempt = {});
    let microphone;
    this.advise();
    if (speaking) {
      // Asked for first, or the greeting would play while the browser is still asking.
      fill(this.status, "Waiting for the microphone…");
      try {
        microphone = await createLocalAudioTrack();
      } catch (error) {
        if (attempt !== this.attempt) return;
        this.advise(microphoneAdvice(error));
        return this.rest("The call did not start");
      }
      if (attempt !== this.attempt) return microphone.stop(); // another button was pressed meanwhile
    }
    const room = this.begin(speaking);
    try {
      this.agent = await api("agent");
      Panels.forget();
      this.listen(room);
      await join(room, ENDPOINT);
    } catch (error) {
      microphone?.stop();
      this.close("The call did not start");
      return this.complain(error);
    }
    this.transcript.clear();
    this.connected(room);
    if (microphone) await room.localParticipant.publishTrack(microphone).catch((error) => this.complain(error));
    await this.setMicrophone(speaking);
  }

  /** After a reload. The transcript comes back whether or not the call can go on. */
  async resume(callId) {
    const speaking = sessionStorage.getItem(MICROPHONE) === "on";
    const room = this.begin(speaking);
    this.transcript.clear();
    this.listen(room, { restoring: true });
    fill(this.side, this.panels.element);
    if (callId) this.panels.follow(callId);
    try {
      if (!(await rejoin(room, ENDPOINT))) return this.close("Call ended");
    } catch (error) {
      this.close("The call could not go on");
      return this.complain(error);
    }
    this.connected(room);
    await this.setMicrophone(speaking);
  }

  begin(speaking) {
    Object.assign(this, { room: new Room(), typing: !speaking, panels: null, trouble: null });
    this.unconfirmed.clear();
    this.show("connecting", "Connecting…");
    return this.room;
  }

  close(text) {
    this.room?.removeAllListeners().disconnect();
    this.room = null;
    this.panels?.stop();
    this.rest(text, this.panels?.callId);
  }

  listen(room, { restoring } = {}) {
    const panels = (this.panels = new Panels(this.agent, room, (call, turns) => {
      if (this.panels !== panels) return;
      if (restoring) this.transcript.restore(turns);
      restoring = false;
      const ending = badEnding(this.agent, call.end_reason);
      if (ending && !this.room && !this.problem.textContent) this.advise(ending.advice);
    }));
    room.registerTextStreamHandler("lk.transcription", async (reader, { identity }) => {
      const mine = identity === room.localParticipant.identity;
      if (!mine && !room.remoteParticipants.get(identity)?.isAgent) return;
      if (!mine) this.unconfirmed.clear();
      let text = "";
      try {
        for await (const piece of reader) this.transcript.write(reader.info.attributes["lk.segment_id"] ?? reader.info.id, mine, (text += piece));
      } catch {} // the call ended in mid-sentence
    });
    room.on(RoomEvent.TrackSubscribed, (track) => document.body.append(track.attach()));
    room.on(RoomEvent.TrackUnsubscribed, (track) => track.detach().forEach((element) => element.remove()));
  }

  connected(room) {
    const { panels } = this;
    const remember = () => sessionStorage.setItem(CALL, JSON.stringify({ agent: this.agent, callId: panels.callId }));
    const update = () => {
      const { "lk.agent.state": doing = "initializing", "onevoice.call": callId } = agentIn(room)?.attributes ?? {};
      if (callId && !panels.callId) {
        panels.follow(callId);
        remember();
      }
      const say = (phase, text) => this.show(phase, this.trouble?.status ?? text);
      if (room.state !== "connected") say("connecting", "Reconnecting…");
      // What is typed before the agent has answered this page may not reach it.
      else if (doing === "initializing" || !panels.answered) say("connecting", "Waiting for the agent…");
      else say(doing, label(doing));
    };
    fill(this.side, panels.element);
    this.message.oninput = () => panels.line.typing();
    panels.onAnswered = update;
    for (const name of ["ParticipantConnected", "ParticipantDisconnected", "ParticipantAttributesChanged", "ConnectionStateChanged"]) room.on(RoomEvent[name], update);
    room.on(RoomEvent.AudioPlaybackStatusChanged, () => this.controls());
    room.on(RoomEvent.Disconnected, async (reason) => {
      const { attempt } = this;
      this.advise();
      this.close(reason === DisconnectReason.DUPLICATE_IDENTITY ? "The call moved to another tab" : "Call ended");
      const trouble = await serverTrouble(this.agent, { livekit: true });
      if (trouble && attempt === this.attempt) this.advise(trouble.advice);
    });
    remember();
    update();
    this.controls();
    this.watch(room, update);
  }

  /** Until the call ends, looks for a part that has gone. */
  async watch(room, update) {
    const began = Date.now();
    const look = async () => {
      const connected = room.state === "connected";
      const server = await serverTrouble(this.agent, { livekit: !connected });
      const agent = connected && this.room === room && !server?.status && (await this.agentTrouble(room, Date.now() - began));
      if (this.room !== room) return;
      const trouble = agent || server;
      if (trouble || this.trouble) this.advise(trouble?.advice);
      this.trouble = trouble;
      trouble?.final ? this.close(trouble.status) : update();
    };
    room.on(RoomEvent.SignalReconnecting, look).on(RoomEvent.Reconnecting, look);
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, CHECK_EVERY));
      if (this.room !== room) return;
      await look();
    }
  }

  async agentTrouble(room, waited) {
    const [agent, typed] = [agentIn(room), [...this.unconfirmed]];
    const { callId, answered } = this.panels;
    if (!agent) {
      for (const bubble of typed) bubble.append(h("small", "This may not have reached the agent."));
      this.unconfirmed.clear();
      return callId ? goneAgent(this.agent) : waited > PATIENCE && noAgent(this.agent);
    }
    if (!(await answers(room, agent))) return (answered || waited > PATIENCE) && silentAgent(this.agent);
    for (const bubble of typed) this.unconfirmed.delete(bubble);
  }

  async hangUp() {
    sessionStorage.removeItem(CALL);
    await hangUp(this.room, ENDPOINT).catch((error) => this.complain(error));
  }

  controls() {
    const { room } = this;
    if (!room) return;
    const on = room.localParticipant.isMicrophoneEnabled;
    this.offer(
      !room.canPlaybackAudio && h("button.primary", { onclick: () => room.startAudio() }, "Turn sound on"),
      h("button", { onclick: () => this.setMicrophone(!on) }, icon(on ? "mic" : "muted"), on ? "Mute" : "Unmute"),
      h("button.danger", { onclick: () => this.hangUp() }, icon("phone"), "Hang up"));
  }

  async setMicrophone(on) {
    sessionStorage.setItem(MICROPHONE, on ? "on" : "off");
    await this.room?.localParticipant.setMicrophoneEnabled(on).catch((error) => this.advise(microphoneAdvice(error)));
    this.controls();
  }

  async type() {
    const text = this.message.value.trim();
    if (!text) return;
    // It may be a PIN, so nobody else in the room gets it.
    const destinationIdentities = [agentIn(this.room).identity];
    const { id } = await this.room.localParticipant.sendText(text, { topic: "lk.chat", destinationIdentities });
    this.message.value = "";
    this.unconfirmed.add(this.transcript.write(id, true, text));
  }
}
