import { expect, test } from "vitest";
import { Browser } from "./support/browser.ts";

test.each(["fail", "hang"] as const)(
  "with a store that can only %s, audio goes up",
  async (how) => {
    const browser = new Browser();
    browser.storeFault = () => how;
    const { page } = await browser.record();
    await browser.run(30_000);
    expect(page.state).toMatchObject({ phase: "recording", reducedProtection: true });
    expect(browser.wire.of("chunk").length).toBeGreaterThanOrEqual(5);
    await browser.wait(page.engine.pause());
    await browser.run(1000);
    browser.expectAllSent(page.microphone.delivered);
  },
);

test("a slow store gets every edit, those made during a write too", async () => {
  const browser = new Browser();
  const write = browser.store.write.bind(browser.store);
  browser.store.write = (batch) =>
    new Promise((resolve) => browser.clock.after(600, () => resolve(write(batch))));
  browser.goOffline();
  const { page } = await browser.record();
  await browser.run(7000);
  await browser.wait(page.engine.pause());
  browser.store.write = write;
  page.crash();
  await browser.load();
  await browser.goOnline();
  expect(browser.wire.of("close").map(({ fields }) => fields.reason)).toEqual(["paused"]);
  browser.expectAllSent(page.microphone.delivered);
});

test("the page says recording only once the first seconds are stored", async () => {
  const browser = new Browser();
  const write = browser.store.write.bind(browser.store);
  browser.store.write = (batch) =>
    new Promise((resolve) => browser.clock.after(200, () => resolve(write(batch))));
  browser.wire.fault = () => "hang";
  await browser.record();
  expect(browser.store.audio.size).toBeGreaterThanOrEqual(12);
});

test("one lost connection goes unnoticed", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  const faults = ["fail" as const];
  browser.storeFault = () => faults.pop();
  await browser.run(125);
  expect(faults).toEqual([]);
  expect(page.state.reducedProtection).toBe(false);
  expect(browser.store.audio.size).toBe(1);
});

test("what was kept in memory reaches the store once it reopens", async () => {
  const browser = new Browser();
  browser.goOffline();
  const { page } = await browser.record();
  await browser.run(6875);
  browser.storeFault = () => "fail";
  await browser.run(12_000);
  browser.storeFault = () => undefined;
  await browser.run(4000);
  expect(page.state.reducedProtection).toBe(false);
  page.crash();
  await browser.load();
  await browser.goOnline();
  browser.expectAllSent(23_000 * 16);
});

test("chunks that cannot be read do not hold up those in memory, and follow later", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  browser.goOffline();
  await browser.run(11_000);
  browser.storeFault = () => "fail";
  await browser.goOnline();
  expect(browser.wire.of("chunk").map(({ fields }) => fields.seq)).toEqual([2, 3]);
  browser.storeFault = () => undefined;
  await browser.run(4000);
  const sent = browser.wire.of("chunk").map(({ fields }) => fields.seq);
  expect(sent).toEqual([2, 3, 0, 1, 4]);
  expect(page.state.unsent).toEqual([]);
});

test("a full store is emptied by uploads, and then takes audio again", async () => {
  const browser = new Browser();
  const write = browser.store.write.bind(browser.store);
  browser.store.write = async (batch) => {
    const chunks = [...browser.store.audio.keys()].filter((key) => key.startsWith("chunk"));
    const adds = [...batch.entries.values()].some(Boolean);
    if (adds && chunks.length >= 2) throw new DOMException("Full", "QuotaExceededError");
    await write(batch);
  };
  const { page } = await browser.record();
  browser.goOffline();
  await browser.run(30_000);
  expect(page.state.reducedProtection).toBe(true);
  await browser.goOnline();
  expect(page.state.reducedProtection).toBe(false);
  await browser.wait(page.engine.pause());
  browser.expectAllSent(page.microphone.delivered);
});

test("a chunk is not sent before its sealing is stored", async () => {
  const browser = new Browser();
  await browser.record();
  await browser.run(4750);
  browser.storeFault = (operation) => (operation === "write" ? "hang" : undefined);
  await browser.run(3000);
  expect(browser.wire.of("chunk")).toEqual([]);
  browser.storeFault = () => undefined;
  await browser.run(2000);
  expect(browser.wire.of("chunk")).toHaveLength(1);
});

test("another tab does not cut again what a page with a failing store has closed", async () => {
  const browser = new Browser();
  const { page } = await browser.record();
  await browser.run(2000);
  browser.storeFault = (operation) => (operation === "write" ? "fail" : undefined);
  await browser.run(1000);
  await browser.wait(page.engine.pause());
  await browser.load();
  await browser.run(5000);
  browser.storeFault = () => undefined;
  await browser.run(5000);
  expect(browser.wire.of("close")).toHaveLength(1);
  browser.expectAllSent(page.microphone.delivered);
});
