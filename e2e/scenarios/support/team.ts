/** What the scenarios about several people do to the app. */

import { randomUUID } from "node:crypto";
import { type APIRequestContext, expect } from "@playwright/test";
import type { Device } from "../../harness/index.ts";
import { Tab } from "../../harness/tab.ts";

/** The name that the first account's workspace is given. */
export const FIRST_WORKSPACE = "owner’s workspace";
export const COLLEAGUE = { email: "colleague@example.com", password: "another long password" };

/** A window that shares no cookies or storage with the device's own, for less than a browser costs. */
export async function otherPerson(device: Device, url: string): Promise<Tab> {
  const browser = device.context.browser();
  if (!browser) throw new Error("The device has no browser");
  const page = await browser.newPage({ locale: "en-US" });
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => device.pageErrors.push(error));
  await page.goto(new URL(url, device.network.origin).href);
  return new Tab(page);
}

/** Calls the API with the device's login. */
export async function call(device: Device, method: string, path: string, data?: object) {
  const url = `${device.network.origin}/api/v1${path}`;
  const response = await device.context.request.fetch(url, { method, data });
  await expect(response).toBeOK();
  return response.status() === 204 ? undefined : response.json();
}

/** Gives the path of its page. It has no audio. */
export async function addMeeting(device: Device, title: string): Promise<string> {
  const path = `/meetings/${randomUUID()}`;
  await call(device, "PUT", path, { title, backlog: true });
  return path;
}

export async function pick(tab: Tab, menu: string, item: string): Promise<void> {
  await tab.button(menu).click();
  await tab.page.getByRole("menuitem", { name: item, exact: true }).click();
}

export async function confirm(tab: Tab, button: string): Promise<void> {
  await tab.page.getByRole("dialog").getByRole("button", { name: button, exact: true }).click();
}

export async function enter(tab: Tab, person: typeof COLLEAGUE, button: string): Promise<void> {
  await tab.page.getByLabel("Email").fill(person.email);
  await tab.page.getByLabel("Password").fill(person.password);
  await tab.button(button).click();
}

/** Makes an account in the device's first workspace, and logs `request` in to it. */
export async function joinAsColleague(
  device: Device,
  request: APIRequestContext,
): Promise<{ id: string }> {
  const [{ id }] = (await call(device, "GET", "/me")).workspaces;
  const { token } = await call(device, "POST", `/workspaces/${id}/invitations`, {});
  const api = `${device.network.origin}/api/v1`;
  const data = { token, ...COLLEAGUE };
  await expect(await request.post(`${api}/invitations/sign-up`, { data })).toBeOK();
  return (await request.get(`${api}/me`)).json();
}

/** Ends on the members' page. */
export async function invite(owner: Tab): Promise<string> {
  await pick(owner, "Account menu", "Members");
  await owner.button("Create link").click();
  return owner.page.getByRole("textbox", { name: "Invitation link" }).inputValue();
}
