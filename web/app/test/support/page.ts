/** The open page, as a screen reader would find it. Each function waits for what it needs. */

import { setImmediate } from "node:timers/promises";
import { type ByRoleMatcher, configure, screen, waitFor, within } from "@testing-library/dom";
import { userEvent } from "@testing-library/user-event";
import { expect, vi } from "vitest";

configure({
  // Only so that a hang ends.
  asyncUtilTimeout: 60_000,
  // The default prints the whole document at every try.
  getElementError: (message) => new Error(`${message}\nThe page: ${document.body.textContent}`),
});

export const user = userEvent.setup({ delay: null });

type Name = string | RegExp;

export function find(role: ByRoleMatcher, name?: Name, scope = document.body) {
  return within(scope).findByRole(role, { name });
}

export function field(label: Name, scope = document.body) {
  return within(scope).findByLabelText<HTMLInputElement>(label);
}

/** A row of the transcript. */
export function line(text: string): Promise<HTMLElement> {
  return waitFor(() => {
    const found = items("Transcript").filter((item) => item.textContent.includes(text));
    expect(found, `rows with “${text}”`).toHaveLength(1);
    return found[0] as HTMLElement;
  });
}

/** The items that a region lists just now. */
export function items(region: string): HTMLElement[] {
  return within(screen.getByRole("region", { name: region })).queryAllByRole("listitem");
}

export function texts(elements: HTMLElement[]): string[] {
  return elements.map((element) => element.textContent);
}

export async function expectText(text: Name, scope = document.body): Promise<void> {
  await waitFor(() => expect(scope).toHaveTextContent(text));
}

export async function expectAlert(text: string): Promise<void> {
  await waitFor(() => expect(texts(screen.getAllByRole("alert")).join()).toContain(text));
}

export async function expectHeading(text: string): Promise<void> {
  await screen.findByRole("heading", { level: 1, name: text });
}

export async function expectGone(role: ByRoleMatcher, name?: Name): Promise<void> {
  await waitFor(() => expect(screen.queryAllByRole(role, { name })).toHaveLength(0));
}

/** A button that takes presses: it is neither disabled nor busy. */
function readyButton(name: Name, scope = document.body): Promise<HTMLElement> {
  return waitFor(() => {
    const button = within(scope).getByRole("button", { name });
    expect(button).toBeEnabled();
    expect(button).not.toHaveAttribute("aria-disabled");
    return button;
  });
}

export async function press(name: Name, scope?: HTMLElement): Promise<void> {
  const button = await readyButton(name, scope);
  // React runs a render's effects a task later. No person presses sooner than that.
  await setImmediate();
  await user.click(button);
}

export async function follow(link: string): Promise<void> {
  await user.click(await find("link", new RegExp(link)));
}

export async function confirm(button: string): Promise<void> {
  // One dialog may be opened from another.
  await press(button, (await screen.findAllByRole("dialog")).at(-1));
}

export async function pick(menu: string, item: Name): Promise<void> {
  await press(menu);
  await user.click(await find("menuitem", item));
}

export async function fill(label: Name, text: string): Promise<void> {
  await user.clear(await field(label));
  if (text) await user.paste(text);
}

export async function select(label: Name, option: string, scope?: HTMLElement): Promise<void> {
  const list = await field(label, scope);
  await user.selectOptions(list, await find("option", option, list));
}

export async function enter(person: { email: string; password: string }, button: string) {
  await fill("Email", person.email);
  await fill("Password", person.password);
  await press(button);
}

/** Types over a row, and does not save yet. */
export async function startCorrecting(row: string, text: string): Promise<void> {
  await press("Correct this line", await line(row));
  await fill("What was said", text);
}

export async function correct(row: string, text: string): Promise<void> {
  await startCorrecting(row, text);
  await user.keyboard("{Enter}");
  await expectGone("textbox", "What was said");
}

/** Makes the page ask the server again, without the wait for its next poll. */
export function returnToPage(): void {
  dispatchEvent(new Event("visibilitychange"));
}

/** The address of the file that `action` has the browser download. */
export async function downloadOf(action: () => Promise<void>): Promise<string> {
  const click = vi.spyOn(HTMLAnchorElement.prototype, "click").mockImplementation(() => {});
  await action();
  await waitFor(() => expect(click).toHaveBeenCalledOnce());
  const { href } = click.mock.contexts[0] as HTMLAnchorElement;
  click.mockRestore();
  return href;
}

export async function copyMinutes(): Promise<string> {
  const copied = new Promise<Blob>((resolve) => {
    vi.stubGlobal(
      "ClipboardItem",
      class {
        constructor(data: { "text/plain": Promise<Blob> }) {
          resolve(data["text/plain"]);
        }
      },
    );
  });
  await pick("Export", /^Copy/);
  return (await copied).text();
}
