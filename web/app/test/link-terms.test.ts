import { screen } from "@testing-library/dom";
import { expect } from "vitest";
import { addMeeting } from "./support/api.ts";
import { Browser } from "./support/browser.tsx";
import { test } from "./support/fixtures.ts";
import {
  expectAlert,
  expectHeading,
  expectText,
  field,
  fill,
  find,
  pick,
  press,
  returnToPage,
  select,
} from "./support/page.ts";

test("a link has the minutes alone unless asked, and its password comes first", async ({
  server,
  owner,
}) => {
  const meeting = await addMeeting(owner, "Salaries");
  await owner.open(meeting);
  await pick("Meeting actions", "Share");
  await select("Expires", "After 7 days");
  await fill(/^Password/, "open sesame");
  await press("Create link");
  const link = (await field("Share link")).value;
  await expectText(/Minutes only · Has a password · Valid until/);

  const reader = new Browser(server);
  await reader.open(link);
  await expectHeading("This link has a password");
  await fill("Password", "open barley");
  await press("Open");
  await expectAlert("That isn’t this link’s password.");
  expect(document.documentElement).not.toHaveTextContent("Salaries");
  await fill("Password", "open sesame");
  returnToPage();
  await press("Open");
  await expectHeading("Salaries");
  await find("region", "Minutes");
  expect(screen.queryByRole("region", { name: "Transcript" })).toBeNull();

  await owner.call("PATCH", meeting, { revoke_shares: true });
  returnToPage();
  await expectHeading("This link doesn’t work");
});
