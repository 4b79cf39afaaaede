import { afterEach, expect, test, vi } from "vitest";
import { PortSource } from "../src/browser/port-source.ts";

afterEach(() => vi.useRealTimers());

/** A worklet that hands over its buffer 100 ms from now, unless it was told to finish first. */
function record() {
  vi.useFakeTimers();
  const heard = [];
  const burst = setTimeout(() => port.onmessage({ data: "the last word" }), 100);
  const port = {
    close() {},
    postMessage(message) {
      if (message !== "finish") return;
      clearTimeout(burst);
      setTimeout(() => port.onmessage({ data: "finished" }));
    },
  };
  const source = new PortSource(() => {});
  void source.start({ audio: (block) => heard.push(block) });
  source.receive(0, { type: "port", port });
  return { source, heard };
}

test.each([
  [true, ["the last word"]],
  [false, []],
])("a stop with drain: %s delivers %j from the browser's buffer", async (drain, expected) => {
  const { source, heard } = record();
  const stopped = source.stop({ drain });
  await vi.advanceTimersByTimeAsync(1000);
  await stopped;
  expect(heard).toEqual(expected);
});
