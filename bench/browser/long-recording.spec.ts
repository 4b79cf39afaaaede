// The recording page over a real 20 minutes (MINUTES changes that), in a meeting that already has
// four hours of transcript. It prints memory as it goes, and how smoothly the page scrolls.
// The page is what is measured, so a stand-in service supplies the text. Linux only.

import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import {
  ACCOUNT,
  Chromium,
  concat,
  expect,
  SAMPLES_PER_MS,
  silence,
  speech,
  test,
  toBytes,
} from "@ieum/e2e";
import type { APIRequestContext } from "@playwright/test";
import { type CDPSession, connect, type Page } from "puppeteer-core";

const MINUTES = Number(process.env.MINUTES ?? 20);
const EARLIER_MS = 4 * 3600_000;
const SENTENCE = "We went through the plan for the next quarter and agreed on who does what.";

test("a long recording on top of a four-hour transcript", async ({ server, request, folder }) => {
  test.setTimeout((MINUTES + 20) * 60_000);
  await server.kill();
  const speechApi = { "speech-api": "openai", "speech-url": await startStandIn() };
  await server.start({ "max-recording": "24h", ...speechApi });

  const talk = concat(speech(SENTENCE), silence(1500));
  const repeated = (ms: number): Int16Array =>
    silence(ms).map((_, at) => talk[at % talk.length] ?? 0);
  await expect(await request.post(`${server.url}/api/v1/session`, { data: ACCOUNT })).toBeOK();
  const meeting = await recordEarlier(request, server.url, toBytes(repeated(30_000)));
  const untranscribed = async (): Promise<number> =>
    (await server.timeline()).totals.untranscribed_ms;
  await expect.poll(untranscribed, { intervals: [10_000], timeout: 900_000 }).toBe(0);

  const flags = ["--window-size=1280,800", "--use-fake-ui-for-media-stream"];
  const chromium = new Chromium(join(folder, "chromium"), { flags });
  chromium.play(repeated((MINUTES + 2) * 60_000));
  // A driver that watches the network makes the renderer keep a copy of every upload.
  const unwatched = { networkEnabled: false, defaultViewport: null };
  const browser = await connect({ browserWSEndpoint: await chromium.start(), ...unwatched });
  await browser.setCookie(...(await request.storageState()).cookies);
  const page = await browser.newPage();
  await page.goto(`${server.url}/meetings/${meeting}`);
  await page.locator("button ::-p-text(Resume)").setTimeout(120_000).click();

  const began = Date.now();
  for (let minute = 1; minute <= MINUTES; minute++) {
    await setTimeout(began + minute * 60_000 - Date.now());
    console.log(`minute ${minute}: ${await memory(page)}`);
  }

  const rows = await page.$$eval(".transcript li", (all) => all.length);
  for (const [name, pixels] of Object.entries({ following: 0, scrolling: -200 })) {
    const frames = (await frameTimes(page, pixels)).toSorted((a, b) => a - b);
    const [median, p99, worst] = [0.5, 0.99, 1].map((share) =>
      frames[Math.ceil(share * frames.length) - 1]?.toFixed(0),
    );
    console.log(
      `${rows} rows, ${name}: frames take ${median} ms (median), ${p99} ms (p99), ${worst} ms (worst)`,
    );
  }
  expect(await page.title()).toContain("● Recording");
  const { totals } = await server.timeline();
  console.log(totals);
  expect(totals.duration_ms).toBeGreaterThan(EARLIER_MS + MINUTES * 60_000);
  await chromium.kill();
});

/** An OpenAI-compatible service that always hears the same sentence. Gives its address. */
async function startStandIn(): Promise<string> {
  const text = JSON.stringify({ text: SENTENCE, segments: [{ start: 0, end: 4, text: SENTENCE }] });
  const service = createServer((request, response) =>
    request.resume().on("end", () => response.end(text)),
  );
  await once(service.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(service.address() as AddressInfo).port}`;
}

/** Uploads the first four hours through the API, and gives the meeting's id. */
async function recordEarlier(
  api: APIRequestContext,
  origin: string,
  chunk: Buffer,
): Promise<string> {
  const id = randomUUID();
  const meeting = `${origin}/api/v1/meetings/${id}`;
  const capture = `${meeting}/captures/${randomUUID()}`;
  await expect(await api.put(meeting, { data: { language: "en" } })).toBeOK();
  const opening = { device: "earlier", started_ms_ago: EARLIER_MS };
  await expect(await api.put(capture, { data: opening })).toBeOK();
  const [sha256, samples] = [createHash("sha256").update(chunk).digest("hex"), chunk.length / 2];
  for (let seq = 0; seq * samples < EARLIER_MS * SAMPLES_PER_MS; seq++) {
    const url = `${capture}/chunks/${seq}?start=${seq * samples}&sha256=${sha256}`;
    await expect(await api.put(url, { data: chunk })).toBeOK();
  }
  await expect(await api.post(`${capture}/close`, { data: { reason: "paused" } })).toBeOK();
  return id;
}

/** The renderer holds the page, the recorder's worker and the worklet. */
async function memory(page: Page): Promise<string> {
  const [worker] = page.workers();
  if (!worker) throw new Error("The recorder is not running");
  const session = await page.createCDPSession();
  const heaps = `page heap ${await heap(session)} MB, worker heap ${await heap(worker.client)} MB`;
  await session.detach();

  const browser = await page.browser().target().createCDPSession();
  const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
  await browser.detach();
  const largest = async (type: string): Promise<string> => {
    const sizes = processInfo.filter((it) => it.type === type).map(({ id }) => ownMegabytes(id));
    return Math.max(...(await Promise.all(sizes))).toFixed(0);
  };
  return `${heaps}, renderer ${await largest("renderer")} MB, browser ${await largest("browser")} MB`;
}

/** After a collection, and with array buffers, which is where audio would pile up. */
async function heap(session: CDPSession): Promise<string> {
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
  return ((usedSize + backingStorageSize) / 1e6).toFixed(1);
}

async function ownMegabytes(processId: number): Promise<number> {
  const status = await readFile(`/proc/${processId}/status`, "utf8");
  const kilobytes = (name: string): number =>
    Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)?.[1]);
  return (kilobytes("RssAnon") + kilobytes("VmSwap")) / 1000;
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
