import { randomUUID } from "node:crypto";
import { expect, test } from "../harness/index.ts";
import { addMeeting, call, confirm, FIRST_WORKSPACE, pick } from "./support/team.ts";

test("the list, search and a recording follow the chosen workspace", async ({ server, laptop }) => {
  await addMeeting(laptop, "Budget for the office");
  const tab = await laptop.open();
  await pick(tab, `Workspace: ${FIRST_WORKSPACE}`, "New workspace");
  await tab.page.getByLabel("Workspace name").fill("Sales");
  await confirm(tab, "Create");
  await expect(tab.page.getByText("No meetings yet")).toBeVisible();

  await pick(tab, "Account menu", "Workspace settings");
  await tab.page.getByLabel("Meeting language").selectOption("Korean");
  await tab.page.getByLabel("Vocabulary").fill("이음\n\nAcme ");
  await tab.region("Transcription").getByRole("button", { name: "Save" }).click();
  await expect(tab.page.getByText("Saved")).toBeVisible();
  const [, sales] = (await call(laptop, "GET", "/me")).workspaces;
  expect(sales).toMatchObject({ name: "Sales", vocabulary: ["이음", "Acme"] });

  await tab.link("All meetings").click();
  await tab.start("Budget for the fair");
  await tab.pause();
  await expect
    .poll(() => server.meeting())
    .toMatchObject({ workspace_id: sales.id, language: "ko" });

  await tab.link("All meetings").click();
  await tab.page.getByRole("searchbox").fill("budget");
  await expect(tab.region("Search results")).toContainText("fair");
  await expect(tab.region("Search results")).not.toContainText("office");
  await tab.button("Workspace: Sales").click();
  await tab.page.getByRole("menuitemradio", { name: FIRST_WORKSPACE }).click();
  await expect(tab.region("Search results")).toContainText("office");
});

test("a tab follows the meeting that is open in it, and not another tab", async ({ laptop }) => {
  const [office, sales, fair] = [await addMeeting(laptop, "Office"), randomUUID(), randomUUID()];
  await call(laptop, "PUT", `/workspaces/${sales}`, { name: "Sales" });
  await call(laptop, "PUT", `/meetings/${fair}`, { title: "Fair", workspace_id: sales });
  const first = await laptop.open(office);
  await expect(first.page.getByRole("heading", { name: "Office" })).toBeVisible();
  await first.link("All meetings").click();

  const second = await laptop.open(`/meetings/${fair}`);
  await expect(second.button("Workspace: Sales")).toBeVisible();
  await first.page.reload();
  await expect(first.button(`Workspace: ${FIRST_WORKSPACE}`)).toBeVisible();

  await second.link("Settings").click();
  await second.link("Members").click();
  expect(second.path).toBe(`/workspaces/${sales}/members`);
  await second.page.goBack();
  await second.page.goBack();
  await second.button("Workspace: Sales").click();
  await second.page.getByRole("menuitemradio", { name: FIRST_WORKSPACE }).click();
  await expect(second.link("Office")).toBeVisible();
});
