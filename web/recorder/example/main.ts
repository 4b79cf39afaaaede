import { createRecorder, whyUnsupported } from "@ieum/recorder";
import type { components } from "@ieum/recorder/schema";

type Schemas = components["schemas"];

const button = element("button") as HTMLButtonElement;
const [me, config] = await Promise.all([
  get<Schemas["Me"]>("me"),
  get<Schemas["Config"]>("config"),
]);
// Made on every load, since that is what sends the audio that a crash left behind.
const recorder = createRecorder({ userId: me.id, durations: config.durations, device: "Example" });

recorder.subscribe(() => {
  const { phase, recording, stopped, unsaved } = recorder.getState();
  button.textContent = recording ? "End" : "Record";
  element("output").textContent = unsaved ? "not being saved" : (stopped?.cause.code ?? phase);
});

const said = new Map<string, string>();
recorder.onTimeline(({ changes }) => {
  for (const id of changes.removed) said.delete(id);
  for (const row of changes.rows) if (row.kind === "speech") said.set(row.id, row.text);
  element("pre").textContent = [...said.values()].join("\n");
});

button.disabled = whyUnsupported() !== null;
button.onclick = async (): Promise<void> => {
  const { recording } = recorder.getState();
  if (recording) return recorder.end(recording.meetingId);
  said.clear();
  const result = await recorder.start({ title: "From the example" });
  if (!result.ok) element("output").textContent = result.refusal.code;
};

async function get<T>(path: string): Promise<T> {
  const answer = await fetch(`/api/v1/${path}`);
  if (answer.ok) return answer.json();
  element("output").textContent = "Log in to Ieum at http://127.0.0.1:7420 first.";
  throw new Error(`${path}: ${answer.status}`);
}

function element(tag: string): Element {
  const found = document.querySelector(tag);
  if (!found) throw new Error(`the page has no ${tag}`);
  return found;
}
