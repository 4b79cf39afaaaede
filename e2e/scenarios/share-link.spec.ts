import { expect, test } from "../harness/index.ts";
import { addMeeting, confirm, otherPerson, pick } from "./support/team.ts";

const TITLE = "<b>Weekly</b> planning";

test("a share link needs no login, and stops when revoked", async ({ laptop }) => {
  const owner = await laptop.open(await addMeeting(laptop, TITLE));
  await pick(owner, "Meeting actions", "Share");
  await owner.page.getByLabel("Who is it for?").fill("The customer");
  await owner.button("Create link").click();
  const link = await owner.page.getByRole("textbox", { name: "Share link" }).inputValue();

  const reader = await otherPerson(laptop, link);
  const heading = reader.page.getByRole("heading", { level: 1 });
  await expect(heading).toHaveText(TITLE);
  await expect(reader.page.getByRole("main").getByRole("button")).toHaveCount(0);

  await owner.button("Revoke: The customer").click();
  await confirm(owner, "Revoke");
  await expect(owner.page.getByText("No links have been shared")).toBeVisible();
  await reader.page.reload();
  await expect(heading).toHaveText("This link doesn’t work");
});
