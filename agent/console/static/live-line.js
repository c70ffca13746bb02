// A supervisor's own connection to a call: listening to it, or talking to its caller.

import { api } from "./ui.js";
import "./vendor/livekit-client.umd.js";

const { Room, RoomEvent, createLocalAudioTrack } = globalThis.LivekitClient;
const NO_MICROPHONE = { NotAllowedError: "Allow the microphone for this page, to talk to the caller.", NotFoundError: "There is no microphone." };

export const act = (callId, body) => api(`live/${encodeURIComponent(callId)}`, {}, { method: "POST", body: JSON.stringify(body) });

/** `mode` is "listening", "joining" or "talking", and is unset when there is no connection. */
export class Line {
  constructor(onChange, onError) {
    Object.assign(this, { onChange, onError });
    addEventListener("beforeunload", (event) => this.mode === "talking" && event.preventDefault());
  }

  get muted() {
    return Boolean(this.microphone?.isMuted);
  }

  async listen(callId) {
    await this.enter(callId, await act(callId, { act: "listen" }), "listening");
  }

  /** `how` is "take_over" or "accept". The microphone comes first, so that no caller is left with nobody. */
  async talk(callId, how) {
    if (!navigator.mediaDevices) throw new Error("A browser offers its microphone only to https:// or localhost.");
    const microphone = await createLocalAudioTrack().catch((error) => Promise.reject(new Error(NO_MICROPHONE[error.name] ?? error.message)));
    try {
      await this.enter(callId, await act(callId, { act: how }), "joining", microphone);
    } catch (error) {
      microphone.stop();
      throw error;
    }
  }

  /** The agent also returns when a person only leaves, so this works even if the request fails. */
  async giveBack() {
    await act(this.callId, { act: "give_back" }).catch(() => {});
    this.leave();
  }

  async toggleMute() {
    await (this.muted ? this.microphone.unmute() : this.microphone.mute());
    this.onChange();
  }

  leave() {
    const { room, microphone } = this;
    this.room = this.microphone = this.mode = this.callId = undefined;
    microphone?.stop();
    room?.disconnect();
    this.onChange();
  }

  async enter(callId, ticket, mode, microphone) {
    this.leave();
    const room = new Room();
    Object.assign(this, { room, callId, mode, microphone });
    let published = false;
    // The call's worker gives the right to speak, once it has seen this participant.
    const speak = async () => {
      if (published || !microphone || room.state !== "connected" || !room.localParticipant.permissions?.canPublish) return;
      published = true;
      try {
        await room.localParticipant.publishTrack(microphone);
        if (this.room === room) this.mode = "talking";
        this.onChange();
      } catch (error) {
        if (this.room === room) this.leave();
        this.onError(error);
      }
    };
    room.on(RoomEvent.TrackSubscribed, (track) => document.body.append(track.attach()));
    room.on(RoomEvent.TrackUnsubscribed, (track) => track.detach().forEach((element) => element.remove()));
    room.on(RoomEvent.ParticipantPermissionsChanged, speak);
    room.on(RoomEvent.AudioPlaybackStatusChanged, this.onChange);
    room.on(RoomEvent.Disconnected, () => this.room === room && this.leave());
    this.onChange();
    try {
      await room.connect(ticket.server_url, ticket.participant_token);
    } catch (error) {
      if (this.room === room) this.leave();
      throw error;
    }
    await speak();
  }
}
