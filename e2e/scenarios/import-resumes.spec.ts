import { expect, noise, offline, test, toWav } from "../harness/index.ts";
import { chooseFile } from "./support/finished-meeting.ts";

test("an import that a reload cut off goes on where it stopped", async ({ server, laptop }) => {
  const file = toWav(noise("import", 80_000));
  const tab = await laptop.open();
  laptop.network.fail(offline, /\/import\/parts\/(?!0\?)/);
  await chooseFile(tab, "Interview.wav", file);
  await tab.button("Import").click();
  await expect(tab.page.getByRole("progressbar")).not.toHaveAttribute("value", "0");
  await expect(tab.alert("The server can’t be reached")).toBeVisible();

  await tab.page.reload();
  expect(tab.askedBeforeLeaving).toBe(true);
  await expect(tab.page.getByText("The upload isn’t finished")).toBeVisible();
  await tab.link("All meetings").click();
  laptop.network.fail((call, forward) => forward(call), /\/import\/parts\//);
  await chooseFile(tab, "Interview.wav", file);

  await expect
    .poll(() => server.meetings())
    .toMatchObject([{ title: "Interview", state: "processing" }]);
  const sent = laptop.network.struck.map((url) => /parts\/(\d+)/.exec(url)?.[1]);
  expect(sent).toContain("1");
  expect(sent).not.toContain("0");
});
