/** A shared page that is open when its link is revoked. */

import { onTestFinished, vi } from "vitest";
import { addFinishedMeeting, addMeeting } from "./support/api.ts";
import { Browser, offline } from "./support/browser.tsx";
import { test, testWithWorkers } from "./support/fixtures.ts";
import { expectHeading, returnToPage } from "./support/page.ts";

test("a shared page goes for good with its link", async ({ server, owner }) => {
  const meeting = await addMeeting(owner, "Salaries");
  const { token } = await owner.call("POST", `${meeting}/shares`, {});
  const reader = new Browser(server);
  await reader.open(`/shared#${token}`);
  await expectHeading("Salaries");

  await owner.call("PATCH", meeting, { revoke_shares: true });
  returnToPage();
  await expectHeading("This link doesn’t work");
  reader.fail(offline);
  returnToPage();
  await expectHeading("Can’t reach the server");
});

testWithWorkers("so does a finished meeting's, if it is left open", async ({ server, owner }) => {
  const meeting = await addFinishedMeeting(owner, "Salaries");
  const { id, token } = await owner.call("POST", `${meeting}/shares`, {});
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  await new Browser(server).open(`/shared#${token}`);
  await expectHeading("Salaries");

  await owner.call("DELETE", `${meeting}/shares/${id}`);
  vi.advanceTimersByTime(60_000);
  await expectHeading("This link doesn’t work");
});
