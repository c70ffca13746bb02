// A page's side of a Onevoice call. It imports nothing, so copy it and onevoice.d.ts into any project.
// @ts-check
/** @import { Room } from "livekit-client" */
/** @import { Agent, Options } from "./onevoice.d.ts" */

const SEEN = "onevoice.seen";
const TOKEN = "onevoice.token";
const MOST_SEEN = 1000;
const PAUSE = 700; // ms between requests for the facts: an agent answers 30 requests in 10 s
const MOST_TRIES = 20;
const TYPING_EVERY = 5000; // ms
const TOOL_TIMEOUT = 60_000;
const NEWS = /** @type {const} */ ([
  "connected",
  "reconnected",
  "participantActive",
  "participantAttributesChanged", // the agent's state changes after every tool, and so may its facts
]);

/** @type {Map<string, string>} */
const memory = new Map();
/** @type {Map<string, Promise<void>>} */
const handling = new Map();

/** @type {(room: Room, options?: Options<any, any>) => Agent} */
export function attach(room, { signals = {}, tools = {}, onFacts, onError = console.error } = {}) {
  /** @type {readonly string[] | undefined} */
  let facts;
  let [attached, fetching, tries, typedAt] = [true, false, 0, 0];
  const agent = () => [...room.remoteParticipants.values()].findLast((each) => each.isAgent);

  /** @type {(method: string, body: object, responseTimeout?: number) => Promise<any>} */
  async function ask(method, body, responseTimeout) {
    const destinationIdentity = agent()?.identity;
    if (!destinationIdentity) throw new Error("No agent is in the room.");
    const payload = JSON.stringify(body);
    return JSON.parse(await room.localParticipant.performRpc({ destinationIdentity, method, payload, responseTimeout }));
  }

  async function catchUp() {
    /** @type {{facts: string[], signals: {name: string, payload: {signalId: string}}[]}} */
    const now = await ask("onevoice.facts", {});
    if (!attached) return;
    if (JSON.stringify(now.facts) !== JSON.stringify(facts)) {
      facts = now.facts;
      onFacts?.(facts);
    }
    for (const { name, payload } of now.signals) {
      if (Object.hasOwn(signals, name)) once(payload, signals[name]).catch(onError);
    }
  }

  async function refresh() {
    tries = MOST_TRIES;
    if (fetching) return;
    fetching = true;
    while (attached && tries > 0 && room.state === "connected" && agent()) {
      const left = tries - 1;
      tries = 0;
      // An agent that has only just joined has no methods yet, and does not know its caller.
      await catchUp().catch((error) => (left ? (tries ||= left) : onError(error)));
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
    }
    fetching = false;
  }

  /** @type {(method: string, handle: (payload: any) => unknown) => void} */
  function serve(method, handle) {
    room.registerRpcMethod(method, async ({ callerIdentity, payload }) => {
      if (!room.remoteParticipants.get(callerIdentity)?.isAgent) throw new Error("Only an agent is answered.");
      try {
        const result = await handle(JSON.parse(payload));
        return typeof result === "string" ? result : (JSON.stringify(result) ?? "");
      } catch (error) {
        onError(error);
        throw error;
      }
    });
  }

  for (const [name, handler] of Object.entries(signals)) {
    serve(name, (payload) => once(payload, handler).finally(() => void refresh()));
  }
  for (const [method, handler] of Object.entries(tools)) serve(method, handler);
  for (const news of NEWS) room.on(news, refresh);
  refresh();

  return {
    get facts() {
      return facts ?? [];
    },
    call: (tool, parameters = {}) => ask("onevoice.call", { tool, arguments: parameters }, TOOL_TIMEOUT),
    typing() {
      if (Date.now() - typedAt < TYPING_EVERY) return;
      typedAt = Date.now();
      ask("onevoice.typing", {}).catch(() => (typedAt = 0)); // the next key tries again
    },
    detach() {
      attached = false;
      for (const method of Object.keys({ ...signals, ...tools })) room.unregisterRpcMethod(method);
      for (const news of NEWS) room.off(news, refresh);
    },
  };
}

/** @type {(room: Room, endpoint: string, init?: RequestInit) => Promise<void>} */
export async function join(room, endpoint, init) {
  await enter(room, await request(endpoint, "POST", "", init));
}

/** @type {(room: Room, endpoint: string, init?: RequestInit) => Promise<boolean>} */
export async function rejoin(room, endpoint, init) {
  const token = recall(TOKEN);
  if (!token) return false;
  const response = await request(endpoint, "POST", token, init);
  if (response.status === 410) {
    remember(TOKEN, "");
    return false;
  }
  await enter(room, response);
  return true;
}

/** @type {(room: Room, endpoint: string, init?: RequestInit) => Promise<void>} */
export async function hangUp(room, endpoint, init) {
  const token = recall(TOKEN);
  remember(TOKEN, "");
  // The microphone goes off now, however long the endpoint takes.
  for (const { track } of room.localParticipant.trackPublications.values()) track?.stop();
  try {
    if (token) await request(endpoint, "DELETE", token, init);
  } finally {
    await room.disconnect();
  }
}

/** @type {(endpoint: string, method: string, token: string, init?: RequestInit) => Promise<Response>} */
function request(endpoint, method, token, init) {
  const headers = new Headers(init?.headers);
  headers.set("Content-Type", "application/json");
  const body = JSON.stringify(token ? { participant_attributes: { [TOKEN]: token } } : {});
  return fetch(endpoint, { ...init, method, headers, body }).catch((cause) => {
    throw cause instanceof TypeError ? new Error("The token endpoint does not answer.", { cause }) : cause;
  });
}

/** @type {(room: Room, response: Response) => Promise<void>} */
async function enter(room, response) {
  const details = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(details.problem ?? `The token endpoint answered ${response.status}.`);
  remember(TOKEN, details.participant_token);
  await room.connect(details.server_url, details.participant_token);
}

/**
 * A repeat that comes while the first is being handled shares its outcome.
 * @type {(payload: {signalId: string}, handler: (payload: any) => unknown) => Promise<void>}
 */
async function once(payload, handler) {
  const id = payload.signalId;
  /** @type {() => string[]} */
  const seen = () => JSON.parse(recall(SEEN) || "[]");
  if (!handling.has(id) && !seen().includes(id)) {
    const run = async () => {
      await handler(payload);
      remember(SEEN, JSON.stringify([...seen(), id].slice(-MOST_SEEN)));
    };
    handling.set(id, run().finally(() => handling.delete(id)));
  }
  await handling.get(id);
}

// Where a browser forbids storage, as in some frames, all but a reload still works.

/** @param {string} key */
function recall(key) {
  try {
    return memory.get(key) ?? sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @type {(key: string, value: string) => void} */
function remember(key, value) {
  memory.set(key, value);
  try {
    sessionStorage.setItem(key, value);
  } catch {}
}
