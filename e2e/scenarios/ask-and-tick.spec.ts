import { expect } from "../harness/index.ts";
import { line } from "./support/finished-meeting.ts";
import { test } from "./support/speech-service.ts";
import { call } from "./support/team.ts";
import { addTranscript, PRICING } from "./support/transcripts.ts";

test("a question leads to its row, and an action is ticked off the list", async ({ laptop }) => {
  const meeting = await addTranscript(
    laptop,
    { title: "Planning", held_on: "2023-03-07" },
    PRICING,
  );
  await call(laptop, "PATCH", "/me", { name: "Tom Reed" });
  const tab = await laptop.open();

  await tab.page.getByRole("searchbox").fill("What did we decide about the price?");
  await tab.page.getByRole("searchbox").press("Enter");
  const passages = tab.region("Search results").getByRole("link");
  await passages.filter({ hasText: "twelve dollars" }).first().click();
  await expect(line(tab, "twelve dollars")).toBeFocused();

  await tab.page.getByRole("navigation").getByRole("link", { name: "Actions" }).click();
  const action = tab.page.getByRole("main").getByRole("listitem");
  await expect(action).toHaveText(/budget report.*Overdue.*Tom Reed.*March 8, 2023/);
  await action.getByRole("checkbox").check();
  await expect(action).not.toContainText("Overdue");
  const isDone = async () => (await call(laptop, "GET", `${meeting}/minutes`)).actions[0].done;
  await expect.poll(isDone).toBe(true);

  await action.getByRole("link", { name: "Planning" }).click();
  await expect(line(tab, "budget report")).toBeFocused();
  await expect(tab.page.getByRole("checkbox", { name: "budget report" })).toBeChecked();
  await tab.page.goBack();
  await expect(tab.page.getByText("Nothing is waiting for you")).toBeVisible();
  await tab.link("Everybody’s").click();
  await expect(action).toHaveText(/call the printer.*Mina Kim/);
});
