import { randomUUID } from "node:crypto";
import { audit, expect, offline, test } from "../harness/index.ts";
import { call } from "./support/team.ts";

test("a recording that has begun goes on, though an earlier meeting turns out to be paused", async ({
  server,
  laptop,
}) => {
  const earlier = `/meetings/${randomUUID()}`;
  await call(laptop, "PUT", earlier, { title: "Yesterday's" });
  // The page cannot know of it.
  laptop.network.fail(offline, /\/api\/v1\/meetings/);
  const tab = await laptop.open();
  await tab.start();
  await tab.hear(1500);
  laptop.network.heal();

  const notice = tab.alert("An earlier meeting is still open");
  await expect(notice.getByRole("link")).toHaveAttribute("href", earlier);
  await expect
    .poll(() => server.meetings())
    .toMatchObject([{ title: "Weekly planning", state: "recording" }, { state: "paused" }]);
  await tab.hear(1500);

  await call(laptop, "POST", `${earlier}/end`, {});
  await tab.expectCalm();
  await tab.pause();
  await audit("Start beside a paused meeting", server, [laptop]);
});
