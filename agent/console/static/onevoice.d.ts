import type { Room } from "livekit-client";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type JsonObject = { [key: string]: Json };

/** `Signals` maps each signal's name to its payload, and `Tools` each `rpc:` method to its arguments. */
export interface Options<Signals, Tools> {
  /** Each runs once for a firing, however often it is sent. If one throws, it may get that firing again. */
  signals?: { [Name in keyof Signals]: (payload: Signals[Name] & { signalId: string }) => unknown };
  /** What one returns, or resolves to, is the tool's result. */
  tools?: { [Method in keyof Tools]: (parameters: Tools[Method]) => unknown };
  /** All the facts that hold: on joining, and whenever they change. */
  onFacts?: (facts: readonly string[]) => void;
  /** A handler threw, or the facts could not be fetched. The default logs to the console. */
  onError?: (error: unknown) => void;
}

export interface Answer {
  /** "held" means that the agent is reading it back, and will run it on a yes. */
  status: "done" | "held" | "repeat" | "running" | "failed" | "unknown" | "needs" | "bad_arguments" | "no_such_tool" | "call_ending" | (string & {});
  /** What the model was told. */
  text: string;
}

export interface Agent {
  readonly facts: readonly string[];
  /** Runs a tool that has `page: true`. Rejects if no agent is in the room. */
  call(tool: string, parameters?: JsonObject): Promise<Answer>;
  /** Call it at each key in a message box, so that the agent waits for the message. */
  typing(): void;
  detach(): void;
}

/** Call it before or after the room connects. */
export function attach<Signals = Record<string, JsonObject>, Tools = Record<string, JsonObject>>(
  room: Room,
  options?: Options<Signals, Tools>,
): Agent;

/** Starts a new call. `init` adds to the request to the token endpoint: headers, say. */
export function join(room: Room, endpoint: string, init?: RequestInit): Promise<void>;

/** Goes back into the call that this tab was in before a reload. False if there is none, or it has ended. */
export function rejoin(room: Room, endpoint: string, init?: RequestInit): Promise<boolean>;

/** Ends the call at once. After `room.disconnect()` alone, the agent waits for the caller to come back. */
export function hangUp(room: Room, endpoint: string, init?: RequestInit): Promise<void>;
