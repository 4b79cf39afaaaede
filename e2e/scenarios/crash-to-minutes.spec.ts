import { setTimeout } from "node:timers/promises";
import {
  expect,
  type Fault,
  inRoom,
  lengthMs,
  SAMPLES_PER_MS,
  silence,
  speech,
  test,
} from "../harness/index.ts";

const AT_THE_END = silence(120_000);
const TEXT = { timeout: 90_000 };

test.use({ account: false, settings: { workers: "on", model: "base", "chunk-length": "5s" } });

test("a new user's meeting comes through a crash, to its minutes", { tag: "@models" }, async ({
  server,
  newDevice,
}) => {
  test.slow();
  const laptop = await newDevice();
  const link = new URL(await server.firstAccountLink());
  const before = await laptop.open(link.pathname + link.hash);
  await before.submitCredentials("Create account");
  await expect(before.button("Start recording")).toBeVisible();
  await server.modelReady();

  // Only the first 15 s go up. The second sentence is in the outbox alone when the crash comes.
  const first = speech("Good morning everyone. Today we are talking about the budget.");
  const second = speech("The customer is very happy with the new website.");
  const lead = silence(15_500 - Math.floor(lengthMs(first)));
  laptop.play(inRoom(silence(1000), first, lead, second, AT_THE_END));
  laptop.network.fail(offlineAfter(15_000), /\/chunks\//);
  await before.start();
  await before.hear(17_500 + lengthMs(second));
  await expect(before.transcript).toContainText(/budget/i, TEXT);
  await expect(before.status).toHaveText("Recording");
  await expect(before.transcript).not.toContainText(/customer/i);
  await laptop.crash(before);

  const last = speech("We decided to release the product on Friday.");
  laptop.play(inRoom(silence(4000), last, AT_THE_END));
  laptop.network.heal();
  const after = await laptop.open();
  await after.link("Weekly planning").click();
  await expect(after.status).toHaveText("Interrupted");
  // A shorter gap is not worth a row.
  await setTimeout(3000);
  await after.resume();
  await after.end({ afterMs: 4000 + lengthMs(last) });

  const decisions = after.region("Decisions");
  await expect(decisions).toContainText(/decided .* Friday/i, TEXT);
  await expect(after.transcript).toContainText(/budget.*customer.*Interrupted for.*Friday/is);
  await expect(after.region("What was not recorded")).toContainText("Interrupted for");
  await decisions
    .getByRole("button", { name: /in the transcript/ })
    .last()
    .click();
  await expect(after.transcript.getByRole("listitem").filter({ hasText: "Friday" })).toBeFocused();

  const words = (await after.transcript.innerText()).toLowerCase();
  expect(words.match(/budget|customer|friday/g)).toEqual(["budget", "customer", "friday"]);
  await expect(after.page.getByText("Audio deleted")).toBeVisible();
  await expect.poll(() => server.audioFiles()).toEqual([]);
  await laptop.settle();
});

/** Cuts off each chunk that reaches past this position. */
function offlineAfter(positionMs: number): Fault {
  return async (call, forward) => {
    const end = Number(/start=(\d+)/.exec(call.url)?.[1]) + call.body.length / 2;
    return end > positionMs * SAMPLES_PER_MS ? null : forward(call);
  };
}
