import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { APIRequestContext } from "@playwright/test";
import { expect, offline, type Server, type Tab, test } from "../harness/index.ts";
import { addMeeting, call, FIRST_WORKSPACE, joinAsColleague } from "./support/team.ts";

/** Polls the list, search and every meeting's changes. Gives the titles that it learned of. */
function keepLooking(server: Server, colleague: APIRequestContext): () => Promise<string[]> {
  const learned = new Set<string>();
  const get = (path: string) => colleague.get(`${server.url}/api/v1${path}`);
  let looking = true;
  async function look(): Promise<void> {
    const { meetings } = await (await get("/meetings")).json();
    const { hits } = await (await get("/search?q=salaries")).json();
    for (const { title } of [...meetings, ...hits]) learned.add(title);
    for (const { id, title } of await server.meetings()) {
      if ((await get(`/meetings/${id}/changes`)).status() !== 404) learned.add(title);
    }
  }
  const done = (async () => {
    for (; looking; await setTimeout(50)) await look();
    await look();
  })();
  return async () => {
    looking = false;
    await done;
    return [...learned];
  };
}

async function startPrivately(tab: Tab, title: string): Promise<void> {
  const audience = tab.page.getByLabel("Who will see it");
  await expect(audience).toHaveAccessibleDescription(/Members can read the transcript/);
  await audience.selectOption("Only me");
  await tab.start(title);
  await expect(tab.page.getByText(/^Private/)).toBeVisible();
}

test("a colleague never learns of a meeting that starts private, nor of its recovered audio", async ({
  server,
  laptop,
  request,
}) => {
  await joinAsColleague(laptop, request);
  await call(laptop, "POST", `${await addMeeting(laptop, "Salaries in general")}/end`, {});
  await call(laptop, "PUT", `/workspaces/${randomUUID()}`, { name: "Sales" });
  const stopLooking = keepLooking(server, request);
  const tab = await laptop.open();
  await expect(tab.button("Start recording")).toBeVisible();
  await tab.cached();

  laptop.network.fail(offline);
  await tab.page.reload();
  await startPrivately(tab, "Salaries, offline");
  await tab.hear(1000);
  laptop.network.heal();
  await expect.poll(() => tab.safeSeconds()).toBeGreaterThan(0);
  await tab.end();

  await tab.link("All meetings").click();
  await startPrivately(tab, "Salaries, online");
  await expect.poll(() => server.meeting()).toMatchObject({ title: "Salaries, online" });
  const { workspace_id } = await server.meeting();
  laptop.network.fail(offline, /\/captures\//);
  await call(laptop, "POST", `${tab.path}/end`, {});
  await tab.hear(4500);
  laptop.network.heal();
  await tab.link("Review unsent audio").click();

  await expect(tab.link("Salaries, online")).not.toContainText("Waiting to upload");
  await tab.button(`Workspace: ${FIRST_WORKSPACE}`).click();
  await tab.page.getByRole("menuitemradio", { name: "Sales" }).click();
  await tab.button("Import as a new meeting").click();
  await expect(tab.page.getByRole("heading", { level: 1 })).toContainText("(recovered)");
  await laptop.settle();

  expect(await stopLooking()).toEqual(["Salaries in general"]);
  const recovered = { title: "Salaries, online (recovered)", private: true, workspace_id };
  expect(await server.meeting()).toMatchObject(recovered);
});

test("unsent audio is imported as its meeting is now, not as it began", async ({
  server,
  laptop,
}) => {
  const tab = await laptop.open();
  for (const hidden of [false, true]) {
    await tab.start(hidden ? "Hidden later" : "Shared");
    await server.captureOpened();
    laptop.network.fail(offline, /\/captures\//);
    await call(laptop, "PATCH", tab.path, { private: hidden });
    await call(laptop, "POST", `${tab.path}/end`, {});
    await tab.hear(4500);
    laptop.network.heal();
    await tab.link("Review unsent audio").click();
    await expect(tab.page.getByText("Waiting to upload")).toBeHidden();
    await tab.button("Import as a new meeting").click();
    await expect(tab.page.getByRole("heading", { level: 1 })).toContainText("(recovered)");
    await laptop.settle();
    expect(await server.meeting()).toMatchObject({
      title: expect.stringContaining("recovered"),
      private: hidden,
    });
    await tab.link("All meetings").click();
  }
});
