import { randomUUID } from "node:crypto";
import { expect, test } from "../harness/index.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { call, confirm, joinAsColleague, otherPerson, pick } from "./support/team.ts";

test("a recording in the wrong workspace is moved, and its members lose it at once", async ({
  server,
  laptop,
}) => {
  const board = randomUUID();
  await call(laptop, "PUT", `/workspaces/${board}`, { name: "Board" });
  await call(laptop, "PATCH", "/me", { name: "Mina" });
  const tab = await laptop.open();
  await tab.start("Salaries");
  await server.captureOpened();
  const { token } = await call(laptop, "POST", `${tab.path}/shares`, {});

  const colleague = await otherPerson(laptop, "/");
  const { request } = colleague.page;
  await joinAsColleague(laptop, request);
  await colleague.page.goto(tab.page.url());
  await expect(colleague.page.getByText("Recorded by Mina")).toBeVisible();

  await pick(tab, "Meeting actions", "Move to another workspace");
  const dialog = tab.page.getByRole("dialog");
  await expect(dialog).toContainText("Whoever is only in owner’s workspace loses it at once.");
  await expect(dialog.getByLabel("Revoke its share links (1)")).toBeChecked();
  await confirm(tab, "Move");
  await expect(dialog).toBeHidden();

  const api = `${laptop.network.origin}/api/v1`;
  expect((await (await request.get(`${api}/search?q=salaries`)).json()).hits).toEqual([]);
  expect((await request.post(`${api}/shared`, { data: { token } })).status()).toBe(404);
  await expect(colleague.page.getByRole("heading", { level: 1 })).toHaveText(
    "There’s nothing here",
  );
  expect(await colleague.page.evaluate("JSON.stringify(localStorage)")).not.toContain("Salaries");

  const safe = await tab.safeSeconds();
  await expect.poll(() => tab.safeSeconds()).toBeGreaterThan(safe);
  await tab.expectCalm();
  await tab.end();
  await expect.poll(() => server.meeting()).toMatchObject({ workspace_id: board });
  await tab.link("All meetings").click();
  await tab.link("Salaries").click();
  await pick(tab, "Meeting actions", "Move to another workspace");
  await expectAccessible(tab.page, "en", "moving");
});
