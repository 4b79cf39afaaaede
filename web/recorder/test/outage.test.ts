import { expect, test } from "vitest";
import { Browser } from "./support/browser.ts";
import { problem } from "./support/wire.ts";

/** A recording that has been offline for a while, and whose capture the server has closed. */
async function swept(toldBy = "poll") {
  const browser = new Browser();
  const { page } = await browser.record();
  const first = page.state.recording?.captureId;
  browser.goOffline();
  await browser.run(20_000);
  browser.wire.fault = ({ kind, captureId }) => {
    if (kind !== "poll" || captureId !== first) return undefined;
    return toldBy === "poll" ? problem(409, "capture_closed") : "offline";
  };
  browser.wire.extra = ({ captureId }) =>
    toldBy === "chunk" && captureId === first ? { stop: "capture_closed" } : {};
  return { browser, page, first };
}

test.each(["poll", "chunk"])(
  "a capture that a %s says is closed goes on in a new one, from the same sample",
  async (toldBy) => {
    const { browser, page, first } = await swept(toldBy);
    await browser.run(20_000);
    expect(page.state).toMatchObject({ stopped: null, notices: [] });
    expect(page.state.recording?.elapsedMs).toBe(40_125);

    const [, open] = browser.wire.of("open");
    expect(browser.wire.of("open")).toHaveLength(2);
    expect(open.fields.replaces).toBe(first);
    const startedAt = open.atMs - Number(open.fields.started_ms_ago);
    expect(browser.wire.of("close")[0].fields.end).toBe(startedAt * 16);
    await browser.wait(page.engine.pause());
    browser.expectAllSent(page.microphone.delivered);
  },
);

test.each(["meeting_ended", "taken_over"])(
  "it stops after all if the new capture is refused with %s",
  async (code) => {
    const { browser, page } = await swept();
    const { fault } = browser.wire;
    browser.wire.fault = (seen) => (seen.fields.replaces ? problem(409, code) : fault(seen));
    await browser.run(20_000);
    expect(page.state.stopped).toMatchObject({ asked: false, cause: { code } });
    browser.expectAllSent(page.microphone.delivered);
  },
);

test.each(["offline", "slow"])(
  "a recording that began while the link was %s goes on beside a meeting that was left paused",
  async (link) => {
    const browser = new Browser();
    const no = problem(409, "meeting_in_progress", { meeting_id: "old" });
    const slowNo = new Promise((resolve) => browser.clock.after(5000, () => resolve(no)));
    browser.wire.fault = () => (link === "slow" ? slowNo : "offline");
    const { page } = await browser.record();
    browser.wire.fault = ({ kind, fields }) =>
      kind === "create" && !fields.backlog ? no : undefined;
    await browser.run(20_000);

    expect(page.state).toMatchObject({ phase: "recording", stopped: null });
    expect(page.state.notices).toMatchObject([{ kind: "still_in_progress", meetingId: "old" }]);
    expect(browser.wire.of("open")[0].fields).not.toHaveProperty("backlog");
    await browser.wait(page.engine.pause());
    browser.expectAllSent(page.microphone.delivered);
  },
);
