// Finds which part of a call has gone, and says what to do about it.

import { api, h, sentence } from "./ui.js";

const ANSWER_TIME = 3000; // ms for an agent to answer the page
const command = (text) => h("code", text);
const see = (agent) => (agent.demo ? "The demo's terminal" : "The worker's log");
const worker = (agent) => command(`onevoice start ${agent.source}`);
const againDemo = (agent) => ["Start it again with ", command(`onevoice demo ${agent.source}`), ", and open the address that it prints."];

/** A trouble has a `status` for the page's header, and `advice`. After one that is `final`, the call cannot go on. */
export async function serverTrouble(agent, { livekit }) {
  try {
    await api(livekit ? "livekit" : "console");
  } catch ({ status, message }) {
    if (agent.demo && status === 502) return { status: "The demo has stopped", final: true, advice: ["The demo has stopped, because its LiveKit server has. ", againDemo(agent)] };
    if (agent.demo && !status) return { status: "The demo has stopped", final: true, advice: ["The demo has stopped. ", againDemo(agent)] };
    if (status === 502) return { status: "LiveKit does not answer", advice: [message, ". Start that server again, and then call again."] };
    if (!status) return { advice: ["The console's server has stopped. A call in progress goes on, but its tool runs are not shown. Start it again with ", command(`onevoice console ${agent.source}`), "."] };
  }
}

/** LiveKit takes some 20 s to notice that a worker has died, so the page asks the agent itself. */
export function answers(room, { identity }) {
  const asked = room.localParticipant.performRpc({ destinationIdentity: identity, method: "onevoice.facts", payload: "{}" });
  const refusedByAgent = ({ code }) => code >= 2000; // the lower codes are LiveKit's own
  return Promise.race([asked.then(() => true, refusedByAgent), new Promise((resolve) => setTimeout(resolve, ANSWER_TIME, false))]);
}

const ifStopped = (agent) =>
  agent.demo ? `${see(agent)} says why. Hang up, and call again.` : ["If its worker has stopped, start one with ", worker(agent), ", and it takes this call over. Or hang up."];

export const silentAgent = (agent) => ({ status: "The agent does not answer", advice: ["The agent does not answer this page, and may have gone. ", ifStopped(agent)] });
export const goneAgent = (agent) => ({ status: "The agent has gone", advice: ["The agent has gone. ", ifStopped(agent)] });
export const noAgent = (agent) => ({ advice: ["No agent has joined. ", agent.demo ? ifStopped(agent) : ["Is ", worker(agent), " running, with room for a call?"]] });

/** For a call that a fault has ended. */
export function badEnding(agent, reason) {
  const stopped = "The call ended because the agent's worker stopped.";
  const cause = {
    start_failed: "The agent could not start this call.",
    model_failed: "The call ended because the model stopped answering.",
    internal_error: "The call ended on an error in Onevoice.",
    job_ended: stopped,
    job_shutdown: stopped,
    lost: stopped,
    given_up: "The call ended because no worker could take it over.",
  }[reason];
  return cause && { advice: `${cause} ${see(agent)} says more.` };
}

/** For an error that no stopped server explains. LiveKit's "pc connection" is the one that carries the call's media. */
export function errorAdvice({ message }) {
  if (!message.includes("pc connection")) return sentence(message);
  const local = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  return local && navigator.userAgent.includes("Firefox/")
    ? ["Firefox does not call a server on this machine unless ", command("media.peerconnection.ice.loopback"), " is true in about:config. Set that, or use another browser."]
    : "LiveKit's server answers, but its media ports cannot be reached. Is a firewall or a VPN blocking WebRTC?";
}

export function microphoneAdvice(error) {
  if (!navigator.mediaDevices) return "A browser offers its microphone only to https:// or localhost. You can call by typing.";
  const { MediaDeviceFailure } = globalThis.LivekitClient;
  const known = {
    [MediaDeviceFailure.PermissionDenied]: "Allow the microphone for this page, or call by typing.",
    [MediaDeviceFailure.NotFound]: "There is no microphone. You can call by typing.",
  };
  // Browsers have several names for a device that is busy.
  return known[MediaDeviceFailure.getFailure(error)] ?? "The microphone could not be started. Close any other program that is using it, or call by typing.";
}
