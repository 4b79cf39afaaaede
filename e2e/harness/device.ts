import { setTimeout } from "node:timers/promises";
import { type BrowserContext, chromium, expect, type Page } from "@playwright/test";
import type { Audited } from "./audit.ts";
import { Chromium, type ChromiumOptions } from "./chromium.ts";
import { Network } from "./network.ts";
import { countOutbox, readOutbox } from "./outbox.ts";
import { ACCOUNT, type Server } from "./server.ts";
import { Tab } from "./tab.ts";
import { BLANK_PAGE, LEFT_AT, WITNESS_SCRIPT, type Witness } from "./witness/witness.ts";

export interface DeviceOptions extends ChromiumOptions {
  /** False leaves the page as it is, for measuring its memory. It then needs `play`. */
  readonly witnessed?: boolean;
}

/** A person's Chromium, with its own profile and its own way to the server. */
export class Device implements Audited {
  readonly network: Network;
  readonly tabs: Tab[] = [];
  readonly reachedOutbox: Int16Array[] = [];
  readonly pageErrors: Error[] = [];

  readonly #chromium: Chromium;
  readonly #witnessed: boolean;
  #context: BrowserContext | undefined;
  #sound: Int16Array | undefined;

  static async start(server: Server, folder: string, options: DeviceOptions = {}): Promise<Device> {
    const device = new Device(await Network.to(server), folder, options);
    await device.#launch();
    return device;
  }

  private constructor(network: Network, folder: string, options: DeviceOptions) {
    this.network = network;
    this.#chromium = new Chromium(folder, options);
    this.#witnessed = options.witnessed ?? true;
  }

  get context(): BrowserContext {
    if (!this.#context) throw new Error("The browser is not running");
    return this.#context;
  }

  get witnesses(): Witness[] {
    return this.tabs.map((tab) => tab.witness);
  }

  /** Without the login page, for scenarios that are not about it. */
  async logIn(): Promise<void> {
    const url = `${this.network.origin}/api/v1/session`;
    await expect(await this.context.request.post(url, { data: ACCOUNT })).toBeOK();
  }

  /** Instead of noise, from the next time that the microphone is opened. */
  play(samples: Int16Array): void {
    this.#sound = samples;
    this.#chromium.play(samples);
  }

  async open(url = "/"): Promise<Tab> {
    const page = await this.context.newPage();
    page.on("pageerror", (error) => this.pageErrors.push(error));
    // Playwright would override the browser's own setting, and with it `LITTLE_MOTION`.
    await page.emulateMedia({ reducedMotion: null });
    const tab = new Tab(page);
    this.tabs.push(tab);
    if (this.#witnessed) {
      // The file starts over with each opening, and noise must not repeat.
      await tab.witness.attach(() => this.#chromium.play(this.#sound));
      await page.addInitScript(WITNESS_SCRIPT);
    }
    await page.goto(new URL(url, this.network.origin).href);
    return tab;
  }

  /** The pieces of audio in the outbox. */
  outbox(): Promise<Int16Array[]> {
    return this.#inOrigin(readOutbox);
  }

  /** Reloads a tab that is recording, and agrees to leave. */
  async reload(tab: Tab): Promise<void> {
    await this.#noteOutbox();
    await tab.page.reload();
    tab.witness.diedAt(Number(await tab.page.evaluate(LEFT_AT)));
  }

  /** Closes a tab that is recording, and agrees to leave. */
  async closeTab(tab: Tab): Promise<void> {
    await Promise.all([tab.page.waitForEvent("close"), tab.page.close({ runBeforeUnload: true })]);
    const leftAt = (): Promise<unknown> => this.#inOrigin((page) => page.evaluate(LEFT_AT));
    await expect.poll(leftAt).not.toBeNull();
    tab.witness.diedAt(Number(await leftAt()));
    await this.#noteOutbox();
  }

  /** Kills the browser while `tab` records, and starts it again with no page of the app open. */
  async crash(tab: Tab): Promise<void> {
    // Chromium saves cookies every 30 s, and a real login would be older than that.
    const cookies = (await this.context.cookies()).filter(({ expires }) => expires > 0);
    const killed = this.#chromium.kill();
    tab.witness.diedAt(Date.now());
    await killed;
    await this.#launch();
    await this.context.addCookies(cookies);
    await this.#noteOutbox();
  }

  /** As with the lid closed: nothing runs and the date goes on. Gives how long it really lasted. */
  async sleep(durationMs: number): Promise<number> {
    this.#chromium.signal("SIGSTOP");
    const since = Date.now();
    await setTimeout(durationMs);
    this.#chromium.signal("SIGCONT");
    return Date.now() - since;
  }

  /** Ends this browser's audio service, which takes the microphone with it. */
  async loseMicrophone(): Promise<void> {
    const session = await this.context.browser()?.newBrowserCDPSession();
    const processes = (await session?.send("SystemInfo.getProcessInfo"))?.processInfo;
    const audio = processes?.find(({ type }) => type.includes("AudioService"));
    if (!audio) throw new Error("The browser has no audio service");
    process.kill(audio.id, "SIGKILL");
  }

  async settle(): Promise<void> {
    await expect.poll(() => this.#inOrigin(countOutbox)).toBe(0);
    for (const tab of this.#liveTabs) await tab.witness.flush();
  }

  async stop(): Promise<void> {
    await this.#chromium.kill();
    this.network.close();
  }

  get #liveTabs(): Tab[] {
    return this.tabs.filter(({ page }) => !page.isClosed() && page.context() === this.#context);
  }

  async #launch(): Promise<void> {
    const browser = await chromium.connectOverCDP(await this.#chromium.start());
    [this.#context] = browser.contexts();
    this.context.setDefaultTimeout(60_000);
    await this.context.grantPermissions(["microphone"], { origin: this.network.origin });
  }

  async #noteOutbox(): Promise<void> {
    this.reachedOutbox.push(...(await this.outbox()));
  }

  /** Opening the app just to look would set off its recovery. */
  async #inOrigin<T>(look: (page: Page) => Promise<T>): Promise<T> {
    const [tab] = this.#liveTabs;
    if (tab) return look(tab.page);
    const page = await this.context.newPage();
    await page.goto(this.network.origin + BLANK_PAGE);
    return look(page).finally(() => page.close());
  }
}
