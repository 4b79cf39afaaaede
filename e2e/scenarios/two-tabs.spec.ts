import { audit, expect, test } from "../harness/index.ts";

test.use({ settings: { "capture-lease": "60s" } });

test("a second tab cannot record as well, but can take over", async ({ server, laptop }) => {
  const first = await laptop.open();
  await first.start();
  await first.hear(2000);

  const second = await laptop.open();
  await expect(second.link("Weekly planning")).toContainText("Live");
  await second.button("Start recording").click();
  await expect(second.page.getByRole("dialog")).toContainText(
    "“Weekly planning” is being recorded",
  );
  expect(second.witness.hearings(), "it did not open the microphone").toEqual([]);
  await first.expectCalm();

  await second.button("Open it").click();
  await second.takeOver();
  await first.expectStopped("took over");
  await second.hear(2000);
  first.witness.oweUntil(second.witness.firstHeardAt);
  await second.pause();
  await audit("Two tabs", server, [laptop]);
});

test("a second tab can end the first one's meeting and start anew", async ({ server, laptop }) => {
  const first = await laptop.open();
  await first.start();
  await first.hear(1000);

  const second = await laptop.open();
  await second.page.getByRole("textbox", { name: "Title" }).fill("The next one");
  await second.button("Start recording").click();
  await expect(second.page.getByRole("dialog")).toContainText(
    "“Weekly planning” is being recorded",
  );
  await second.button("End it and start anew").click();

  await expect(second.status).toHaveText("Recording");
  await expect(first.button("Pause")).toBeHidden();
  await expect
    .poll(() => server.meetings())
    .toMatchObject([{ title: "The next one", state: "recording" }, { state: "processing" }]);
});
