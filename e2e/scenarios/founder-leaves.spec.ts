import { randomUUID } from "node:crypto";
import { ACCOUNT, expect, test } from "../harness/index.ts";
import { expectAccessible } from "./support/accessibility.ts";
import {
  addMeeting,
  COLLEAGUE,
  call,
  confirm,
  joinAsColleague,
  otherPerson,
  pick,
} from "./support/team.ts";

test("the founder leaves, and every meeting still has somebody to manage it", async ({
  laptop,
}) => {
  const { workspaces } = await call(laptop, "PATCH", "/me", { name: "Mina" });
  const [shared, personal] = [await addMeeting(laptop, "Roadmap"), await addMeeting(laptop, "CV")];
  await call(laptop, "PATCH", personal, { private: true });
  await call(laptop, "POST", `${shared}/shares`, {});
  await call(laptop, "PUT", `/workspaces/${randomUUID()}`, { name: "Freelance" });
  const heir = await otherPerson(laptop, "/");
  await joinAsColleague(laptop, heir.page.request);

  const tab = await laptop.open(`/workspaces/${workspaces[0].id}/members`);
  const dialog = tab.page.getByRole("dialog");
  await pick(tab, `More for ${COLLEAGUE.email}`, "Make an owner");
  await confirm(tab, "Make an owner");
  await expect(dialog).toBeHidden();
  await pick(tab, `More for ${ACCOUNT.email}`, "Leave");
  await expect(dialog.getByRole("listitem")).toContainText([
    "Your shared meetings (1) stay, and pass to colleague.",
    "Share links to these meetings (1) stop working.",
  ]);
  await dialog.getByLabel("Your private meetings (1)").selectOption("Move them to Freelance");
  await expectAccessible(tab.page, "en", "leaving");
  await confirm(tab, "Leave");

  await expect(tab.link("CV")).toBeVisible();
  await expect(tab.link("Roadmap")).toBeHidden();
  await call(laptop, "PATCH", personal, { title: "My CV" });

  await heir.page.goto(laptop.network.origin + shared);
  await expect(heir.page.getByRole("main")).toContainText("Recorded by Mina · Owner: colleague");
  await pick(heir, "Meeting actions", "Rename");
  await heir.page.getByRole("dialog").getByRole("textbox").fill("Our roadmap");
  await confirm(heir, "Save");
  await expect(heir.page.getByRole("heading", { level: 1 })).toHaveText("Our roadmap");
  await pick(heir, "Meeting actions", "Share");
  await expect(heir.button("Create link")).toBeVisible();
});
