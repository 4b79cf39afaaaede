import { expect, test } from "../harness/index.ts";
import { call, confirm, joinAsColleague, otherPerson, pick } from "./support/team.ts";

test("a running meeting is tagged, by a member too until an owner forbids it", async ({
  server,
  laptop,
}) => {
  const tab = await laptop.open();
  await tab.start();
  await server.captureOpened();
  await pick(tab, "Meeting actions", "Edit tags");
  await tab.page.getByLabel("New tags").fill("Launch");
  await confirm(tab, "Save");
  await expect(tab.link("Launch")).toBeVisible();

  const colleague = await otherPerson(laptop, "/");
  await joinAsColleague(laptop, colleague.page.request);
  await colleague.page.goto(tab.page.url());
  await colleague.button("Edit tags").click();
  await colleague.page.getByLabel("New tags").fill("Budget");
  await confirm(colleague, "Save");
  await expect(tab.link("Budget")).toBeVisible();

  const { workspace_id } = await server.meeting();
  await call(laptop, "PATCH", `/workspaces/${workspace_id}`, { members_edit: false });
  await expect(colleague.button("Edit tags")).toBeHidden();
  await tab.expectCalm();
});
