/** Tags, and the list's filters. */

import { expect } from "vitest";
import { addMeeting } from "./support/api.ts";
import { test } from "./support/fixtures.ts";
import {
  confirm,
  expectAlert,
  expectGone,
  expectText,
  field,
  fill,
  find,
  follow,
  press,
  select,
  user,
} from "./support/page.ts";

test("a meeting is tagged, and found by its tag, a speaker and its day", async ({ owner }) => {
  const retro = await addMeeting(owner, "Retro");
  await owner.call("PATCH", retro, { tags: ["Design"], held_on: "2024-05-06" });
  await owner.call("POST", `${retro}/speakers`, { name: "Mina" });
  const planning = await addMeeting(owner, "Planning");
  await owner.call("POST", `${planning}/end`, {});
  await owner.open(planning);
  await press("Add tags");
  await fill("New tags", "x".repeat(51));
  await confirm("Save");
  await expectAlert("Check “New tags”. A meeting takes up to 20");
  expect(await field("New tags")).toBeInvalid();
  await fill("New tags", "Q3, des");
  await user.click(await find("checkbox", "Design"));
  await confirm("Save");
  await expectGone("dialog");
  expect((await owner.call("GET", planning)).tags).toEqual(["Design", "Q3"]);

  await follow("Q3");
  await find("link", /Planning/);
  await expectGone("link", /Retro/);
  await select("Tag", "Design");
  await select("Person", "Mina");
  await find("link", /Retro/);
  await expectGone("link", /Planning/);
  expect(location.search).toBe("?tag=Design&person=Mina");

  await owner.open("/?from=2024-05-07&to=2024-05-31");
  await expectText("No meetings match");
  await press("Clear filters");
  await find("link", /Retro/);
});
