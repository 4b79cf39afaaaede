// The recording page over a real 20 minutes (MINUTES changes that), in a meeting that already has
// four hours of transcript. It prints memory as it goes, and how smoothly the page scrolls.
// The page is what is measured, so a stand-in service supplies the text. Linux only.

import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import {
  concat,
  type Device,
  expect,
  SAMPLES_PER_MS,
  silence,
  speech,
  test,
  toBytes,
} from "@ieum/e2e";
import type { Page } from "@playwright/test";

const MINUTES = Number(process.env.MINUTES ?? 20);
const EARLIER_MS = 4 * 3600_000;
const SENTENCE = "We went through the plan for the next quarter and agreed on who does what.";

test("a long recording on top of a four-hour transcript", async ({ server, newDevice }) => {
  const text = JSON.stringify({ text: SENTENCE, segments: [{ start: 0, end: 4, text: SENTENCE }] });
  const service = createServer((request, response) =>
    request.resume().on("end", () => response.end(text)),
  );
  await once(service.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${(service.address() as AddressInfo).port}`;
  await server.kill();
  await server.start({ "max-recording": "5h", "speech-api": "openai", "speech-url": url });

  const talk = concat(speech(SENTENCE), silence(1500));
  const repeated = (ms: number): Int16Array =>
    Int16Array.from({ length: ms * SAMPLES_PER_MS }, (_, at) => talk[at % talk.length] ?? 0);
  const laptop = await newDevice({ witnessed: false, flags: ["--window-size=1280,800"] });
  const meeting = await recordEarlier(laptop, toBytes(repeated(30_000)));
  const untranscribed = async (): Promise<number> =>
    (await server.timeline()).totals.untranscribed_ms;
  await expect.poll(untranscribed, { intervals: [5000], timeout: 900_000 }).toBe(0);

  laptop.play(repeated((MINUTES + 2) * 60_000));
  const tab = await laptop.open(`/meetings/${meeting}`);
  await tab.button("Resume").click();
  await expect(tab.status).toHaveText("Recording");
  const began = Date.now();
  for (let minute = 1; minute <= MINUTES; minute++) {
    await setTimeout(began + minute * 60_000 - Date.now());
    console.log(`minute ${minute}: ${await memory(laptop, tab.page)}`);
  }

  const rows = (await server.timeline()).rows.length;
  for (const [name, pixels] of [
    ["following", 0],
    ["scrolling", -200],
  ] as const) {
    const frames = (await frameTimes(tab.page, pixels)).toSorted((a, b) => a - b);
    const [median, p99, worst] = [0.5, 0.99, 1].map((share) =>
      frames[Math.ceil(share * frames.length) - 1]?.toFixed(0),
    );
    console.log(
      `${rows} rows, ${name}: frames take ${median} ms (median), ${p99} ms (p99), ${worst} ms (worst)`,
    );
  }
  await tab.expectCalm();
  const { totals } = await server.timeline();
  console.log(totals);
  expect(totals.duration_ms).toBeGreaterThan(EARLIER_MS + MINUTES * 60_000);
});

/** Uploads the first four hours through the API, and gives the meeting's id. */
async function recordEarlier(device: Device, chunk: Buffer): Promise<string> {
  const [id, { request }] = [randomUUID(), device.context];
  const meeting = `${device.network.origin}/api/v1/meetings/${id}`;
  const capture = `${meeting}/captures/${randomUUID()}`;
  await expect(await request.put(meeting, { data: { language: "en" } })).toBeOK();
  await expect(
    await request.put(capture, { data: { device: "earlier", started_ms_ago: EARLIER_MS } }),
  ).toBeOK();
  const [sha256, samples] = [createHash("sha256").update(chunk).digest("hex"), chunk.length / 2];
  for (let seq = 0; seq * samples < EARLIER_MS * SAMPLES_PER_MS; seq++) {
    const url = `${capture}/chunks/${seq}?start=${seq * samples}&sha256=${sha256}`;
    await expect(await request.put(url, { data: chunk })).toBeOK();
  }
  await expect(await request.post(`${capture}/close`, { data: { reason: "paused" } })).toBeOK();
  return id;
}

/** The renderer holds the page, the recorder's worker and the worklet. */
async function memory(device: Device, page: Page): Promise<string> {
  const session = await device.context.newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  await session.detach();

  const browser = await device.context.browser()?.newBrowserCDPSession();
  const processes = (await browser?.send("SystemInfo.getProcessInfo"))?.processInfo ?? [];
  await browser?.detach();
  const own = async (type: string): Promise<string> => {
    const sizes = processes
      .filter((it) => it.type === type)
      .map(async ({ id }) => {
        const status = await readFile(`/proc/${id}/status`, "utf8");
        const kilobytes = (name: string): number =>
          Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)?.[1]);
        return kilobytes("RssAnon") + kilobytes("VmSwap");
      });
    return (Math.max(...(await Promise.all(sizes))) / 1000).toFixed(0);
  };
  const heap = (usedSize / 1e6).toFixed(1);
  return `page heap ${heap} MB, renderer ${await own("renderer")} MB, browser ${await own("browser")} MB`;
}

/** For 15 s, while new text arrives. */
function frameTimes(page: Page, pixelsPerFrame: number): Promise<number[]> {
  return page.evaluate(async (pixels) => {
    const scrolls = (it: Element): boolean =>
      it.scrollHeight > 10 * it.clientHeight && getComputedStyle(it).overflowY === "auto";
    const scroller = Array.from(document.querySelectorAll("*")).find(scrolls);
    if (!scroller) throw new Error("The transcript is not on the page");
    const times: number[] = [];
    const start = await new Promise<number>(requestAnimationFrame);
    for (let last = start; last - start < 15_000; ) {
      scroller.scrollBy(0, pixels);
      const now = await new Promise<number>(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times;
  }, pixelsPerFrame);
}
