import { ACCOUNT } from "@ieum/e2e/server";
import { expect } from "vitest";
import { Browser } from "./support/browser.tsx";
import { test } from "./support/fixtures.ts";
import {
  confirm,
  enter,
  expectAlert,
  expectGone,
  expectHeading,
  expectText,
  field,
  fill,
  find,
  press,
} from "./support/page.ts";

const CHANGED = { ...ACCOUNT, password: "a new and longer password" };

async function fillPasswords(current: string): Promise<void> {
  await fill("Current password", current);
  await fill("New password", CHANGED.password);
  await fill("New password again", CHANGED.password);
}

test("a person changes their password, and ends another login", async ({ server, owner }) => {
  await owner.open("/account");
  await fillPasswords("not the password");
  await press("Save", await find("region", "Password"));
  await expectAlert("That isn’t your current password");
  await fill("Current password", ACCOUNT.password);
  await press("Save", await find("region", "Password"));
  await expect.poll(() => field("Current password")).toHaveProperty("value", "");

  const elsewhere = new Browser(server);
  await elsewhere.open("/");
  await enter(CHANGED, "Log in");
  await find("button", "Import a file");

  await owner.open("/account");
  await press(/./, await find("region", "Devices"));
  await confirm("Log out");
  await expectGone("dialog");
  await elsewhere.open("/");
  await expectHeading("Log in again");
});

test("a token works until it is revoked", async ({ server, owner }) => {
  await owner.open("/account");
  await press("Create token");
  const headers = { authorization: `Bearer ${(await field("API token")).value}` };
  const status = async () => (await fetch(`${server.url}/api/v1/me`, { headers })).status;
  expect(await status()).toBe(200);
  await press("Revoke: API token");
  await confirm("Revoke");
  await expect.poll(status).toBe(401);
});

test("a new password offers to end the API tokens", async ({ owner }) => {
  await owner.call("POST", "/me/tokens", { name: "Script" });
  await owner.open("/account");
  await fillPasswords(ACCOUNT.password);
  expect(await field("Also revoke my API tokens (1)")).toBeChecked();
  await press("Save", await find("region", "Password"));
  await expectText("You have no tokens", await find("region", "API tokens"));
});

test("a 401 from before the latest login does not ask for another", async ({ owner }) => {
  // As for a request that set out just before the login's cookie came.
  owner.fail((request, forward) => {
    request.headers.set("cookie", "");
    return forward(request);
  }, /\/meetings\?/);
  await owner.open("/");
  await find("heading", "This couldn’t be loaded");
  owner.heal();
  await press("Try again");
  await find("heading", "No meetings yet");
});
