import { expect } from "@playwright/test";
import type { Page } from "puppeteer-core";
import type { Audited } from "./audit.ts";
import { Network } from "./network.ts";
import { countOutbox, readOutbox } from "./outbox.ts";
import type { PlainBrowser } from "./plain-browsers.ts";
import { ACCOUNT, type Server } from "./server.ts";
import { LEFT_AT, WITNESS_SCRIPT, Witness } from "./witness/witness.ts";

/** A logged-in tab under Puppeteer: the little of `Device` and `Tab` that its scenarios need. */
export class PlainTab implements Audited {
  readonly page: Page;
  readonly network: Network;
  readonly witness: Witness;
  readonly reachedOutbox: Int16Array[] = [];

  static async during(
    { browser, onMicrophoneOpens }: PlainBrowser,
    server: Server,
    use: (tab: PlainTab) => Promise<void>,
  ): Promise<void> {
    const network = await Network.to(server);
    const page = await browser.newPage();
    try {
      const tab = new PlainTab(page, network);
      await tab.witness.attach(onMicrophoneOpens);
      await tab.page.evaluateOnNewDocument(WITNESS_SCRIPT);
      await tab.page.goto(network.origin);
      await tab.#logIn();
      await use(tab);
    } finally {
      await page.close();
      network.close();
    }
  }

  private constructor(page: Page, network: Network) {
    this.page = page;
    this.network = network;
    page.setDefaultTimeout(60_000);
    this.witness = new Witness(page);
    page.on("dialog", (dialog) => void dialog.accept());
  }

  get witnesses(): Witness[] {
    return [this.witness];
  }

  async record(button: "Start recording" | "Resume"): Promise<void> {
    this.witness.oweFromNow();
    await this.#press(button);
    await this.#button("Pause").wait();
  }

  hear(durationMs: number): Promise<void> {
    return this.witness.hear(durationMs);
  }

  async pause(): Promise<void> {
    this.witness.oweUntil();
    await this.#press("Pause");
    await this.#button("Resume").wait();
  }

  async reload(): Promise<void> {
    this.reachedOutbox.push(...(await readOutbox(this.page)));
    await this.page.reload();
    this.witness.diedAt(Number(await this.page.evaluate(LEFT_AT)));
  }

  /** For `expect.poll`: all that the page says. */
  // biome-ignore lint/performance/useDomNodeTextContent: only what is shown counts
  readonly text = (): Promise<string> => this.page.evaluate(() => document.body.innerText);

  async settle(): Promise<void> {
    await expect.poll(() => countOutbox(this.page)).toBe(0);
    await this.witness.flush();
  }

  async #logIn(): Promise<void> {
    await this.page.locator("input[type=email]").fill(ACCOUNT.email);
    await this.page.locator("input[type=password]").fill(ACCOUNT.password);
    await this.#press("Log in");
    await this.#button("Start recording").wait();
    await this.page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  }

  #press(button: string): Promise<void> {
    return this.#button(button).click();
  }

  #button(name: string) {
    return this.page.locator(`::-p-xpath(//button[normalize-space()="${name}"])`);
  }
}
