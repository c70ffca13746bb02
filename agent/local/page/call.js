const { Room, RoomEvent } = LivekitClient;
const [button, status, model, lines] = ["call", "status", "model", "lines"].map((id) => document.getElementById(id));
const idle = button.textContent;
const rows = new Map();
let room;

function show(id, who, text) {
  if (!rows.has(id)) rows.set(id, lines.appendChild(document.createElement("li")));
  rows.get(id).dataset.who = who;
  rows.get(id).textContent = text;
}

async function call() {
  const details = await (await fetch("token", { method: "POST" })).json();
  if (details.problem) throw new Error(details.problem);
  rows.clear();
  lines.replaceChildren();
  model.textContent = details.model;

  room = new Room();
  for (const name of details.signals) {
    room.registerRpcMethod(name, async ({ payload }) => {
      show(JSON.parse(payload).signalId, "RPC", `${name} ${payload}`);
      return "";
    });
  }
  room.registerTextStreamHandler("lk.transcription", async (reader, { identity }) => {
    const who = identity === room.localParticipant.identity ? "You" : "Agent";
    let text = "";
    for await (const piece of reader) show(reader.info.attributes["lk.segment_id"], who, (text += piece));
  });
  room.on(RoomEvent.TrackSubscribed, (track) => document.body.append(track.attach()));
  room.on(RoomEvent.TrackUnsubscribed, (track) => track.detach().forEach((element) => element.remove()));
  room.on(RoomEvent.ParticipantAttributesChanged, ({ "lk.agent.state": state }) => {
    if (state) status.textContent = `The agent is ${state}.`;
  });
  room.on(RoomEvent.Disconnected, () => {
    status.textContent = "The call has ended.";
    button.textContent = idle;
  });
  await room.connect(details.server_url, details.participant_token);
  await room.localParticipant.setMicrophoneEnabled(true);
  button.textContent = "Hang up";
}

button.addEventListener("click", async () => {
  if (button.textContent !== idle) return room.disconnect();
  button.disabled = true;
  status.textContent = "Calling…";
  try {
    await call();
  } catch (error) {
    await room?.disconnect();
    status.textContent = error.message;
  }
  button.disabled = false;
});
