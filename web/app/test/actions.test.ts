import { expect } from "vitest";
import { addFinishedMeeting } from "./support/api.ts";
import type { Browser } from "./support/browser.tsx";
import { testWithWorkers as test } from "./support/fixtures.ts";
import {
  expectAlert,
  expectGone,
  find,
  items,
  press,
  returnToPage,
  texts,
  user,
} from "./support/page.ts";

async function setActions(owner: Browser, meeting: string, wordings: string[]): Promise<void> {
  const minutes = await owner.call("GET", `${meeting}/minutes`);
  const actions = wordings.map((text) => ({ text, rows: [] }));
  const edit = { ...minutes, base_revision: minutes.revision, actions };
  await owner.call("PUT", `${meeting}/minutes`, edit);
}

async function done(owner: Browser): Promise<string[]> {
  const { actions } = await owner.call("GET", "/actions?done=true");
  return actions.map(({ text }: { text: string }) => text);
}

test("a ticked action keeps its place in a renewed list, to be unticked", async ({ owner }) => {
  const meeting = await addFinishedMeeting(owner, "Planning");
  await setActions(owner, meeting, ["Book", "Call", "Draw"]);
  await owner.open("/actions?everybody");
  await user.click(await find("checkbox", "Call"));
  await expect.poll(() => done(owner)).toEqual(["Call"]);

  await owner.call("PUT", `${meeting}/minutes/actions/2`, { revision: 2, done: true });
  returnToPage();
  await expectGone("checkbox", "Draw");
  expect(texts(items("No due date")).map((text) => text.slice(0, 4))).toEqual(["Book", "Call"]);
  await user.click(await find("checkbox", "Call"));
  await expect.poll(() => done(owner)).toEqual(["Draw"]);
});

test("a tick is refused, and not passed on, once the minutes have changed", async ({ owner }) => {
  const meeting = await addFinishedMeeting(owner, "Planning");
  await setActions(owner, meeting, ["Book"]);
  await owner.open("/actions?everybody");
  const box = await find("checkbox", "Book");
  owner.fail(async (request, forward) => {
    await setActions(owner, meeting, ["Call", "Book"]);
    return forward(request);
  }, /minutes\/actions/);
  await user.click(box);
  await expectAlert("The minutes were changed elsewhere");
  await find("checkbox", "Call");
  expect(await find("checkbox", "Book")).not.toBeChecked();
  expect(await done(owner)).toEqual([]);
});

test("a list that cannot be loaded says so, and can be tried again", async ({ owner }) => {
  owner.fail(() => Promise.reject(new TypeError("offline")), /\/actions/);
  await owner.open("/actions");
  await find("heading", "Can’t reach the server");
  owner.heal();
  await press("Try again");
  await find("heading", "Nothing is waiting for you");
});
