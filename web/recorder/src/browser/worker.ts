/** The engine runs here, where a blocked or hidden page cannot hold it up. */

import { Engine } from "../engine/engine.ts";
import type { ToPage, ToWorker } from "./messages.ts";
import { browserPlatform } from "./platform.ts";
import { PortSource } from "./port-source.ts";

const post = (message: ToPage): void => postMessage(message);
const source = new PortSource(post);
let engine: Engine | undefined;
let stale = false;

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "source") source.receive(data.run, data.event);
  else if (data.type === "call") void call(data);
  else {
    engine = new Engine(
      { ...data.options, onChange, onTimeline: (update) => post({ type: "timeline", update }) },
      browserPlatform(data.options.userId, source),
    );
  }
});

async function call({ id, command, args }: Extract<ToWorker, { type: "call" }>): Promise<void> {
  let result: ToPage;
  try {
    if (!engine) throw new Error("The recorder was not set up");
    result = { type: "result", id, value: await Reflect.apply(engine[command], engine, args) };
  } catch (error) {
    result = { type: "result", id, error };
  }
  // By the time that a command resolves, the page has the state that it led to.
  publish();
  post(result);
}

function onChange(): void {
  if (!stale) queueMicrotask(publish);
  stale = true;
}

function publish(): void {
  if (!stale || !engine) return;
  stale = false;
  post({ type: "state", state: engine.getState() });
}
