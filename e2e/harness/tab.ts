import { execFileSync } from "node:child_process";
import { buffer } from "node:stream/consumers";
import { expect, type Locator, type Page } from "@playwright/test";
import decodeQR from "qr/decode.js";
import { ACCOUNT } from "./server.ts";
import { fromWav } from "./sound.ts";
import { Witness } from "./witness/witness.ts";

/** The app in one tab, as a screen reader would find it: by role and name. */
export class Tab {
  readonly page: Page;
  readonly witness: Witness;
  /** Whether the browser asked before leaving. The answer is always yes. */
  askedBeforeLeaving = false;

  constructor(page: Page) {
    this.page = page;
    this.witness = new Witness(page);
    page.on("dialog", (dialog) => {
      this.askedBeforeLeaving ||= dialog.type() === "beforeunload";
      void dialog.accept();
    });
  }

  get path(): string {
    return new URL(this.page.url()).pathname;
  }

  get controls(): Locator {
    return this.region("Recording controls");
  }

  get status(): Locator {
    return this.controls.getByRole("status");
  }

  get transcript(): Locator {
    return this.region("Transcript");
  }

  /** All alerts but that of dropped sound, which a busy machine may raise in any scenario. */
  get alarms(): Locator {
    return this.page.getByRole("alert").filter({ hasNotText: "dropping sound" });
  }

  region(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  link(name: string): Locator {
    return this.page.getByRole("link", { name });
  }

  alert(text: string | RegExp): Locator {
    return this.page.getByRole("alert").filter({ hasText: text });
  }

  async safeSeconds(): Promise<number> {
    return this.#secondsAfter("Safe on the server");
  }

  async waitingSeconds(): Promise<number> {
    return this.#secondsAfter("Waiting on this device");
  }

  async submitCredentials(button: "Log in" | "Create account"): Promise<void> {
    await this.page.getByRole("textbox", { name: "Email" }).fill(ACCOUNT.email);
    await this.page.getByLabel("Password").fill(ACCOUNT.password);
    await this.button(button).click();
  }

  async start(title = "Weekly planning"): Promise<void> {
    await this.page.getByRole("textbox", { name: "Title" }).fill(title);
    await this.#record("Start recording");
  }

  resume(): Promise<void> {
    return this.#record("Resume");
  }

  takeOver(): Promise<void> {
    return this.#record("Take over here");
  }

  /** Lets the microphone run for so long, by the audio's own clock. */
  hear(durationMs: number): Promise<void> {
    return this.witness.hear(durationMs);
  }

  async pause(): Promise<void> {
    this.witness.oweUntil();
    await this.button("Pause").click();
    await expect(this.status).toHaveText("Paused");
  }

  /** `afterMs` is heard with the question already open, so that the end follows it closely. */
  async end({ afterMs = 0 } = {}): Promise<void> {
    await Promise.all([this.button("End").click(), this.hear(afterMs)]);
    this.witness.oweUntil();
    await this.button("End meeting").click();
    await expect(this.controls).toBeHidden();
  }

  /** A stop that the user did not ask for: a banner with the reason, and the tab's title. */
  async expectStopped(reason: string | RegExp): Promise<void> {
    await expect(this.alert("Recording stopped")).toContainText(reason);
    await expect(this.page).toHaveTitle(/Recording stopped/);
    await expect(this.button("Pause")).toBeHidden();
  }

  /** It records, and has nothing to warn of. */
  async expectCalm(): Promise<void> {
    await expect(this.alarms).toHaveCount(0);
    await expect(this.status).toHaveText("Recording");
  }

  /** From here on the app loads with no network. */
  async cached(): Promise<void> {
    await this.page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  }

  /** Reads the QR code from its pixels, as a camera would. */
  async scanCode(): Promise<string> {
    const png = await this.page.getByRole("img", { name: "QR code" }).screenshot();
    const size = { width: png.readUInt32BE(16), height: png.readUInt32BE(20) };
    const args = ["-v", "error", "-i", "-", "-f", "rawvideo", "-pix_fmt", "rgba", "-"];
    return decodeQR({ ...size, data: execFileSync("ffmpeg", args, { input: png }) });
  }

  async downloadUnsent(): Promise<Int16Array> {
    const started = this.page.waitForEvent("download");
    await this.region("Unsent audio").getByRole("button", { name: "Download" }).click();
    return fromWav(await buffer(await (await started).createReadStream()));
  }

  async #record(button: string): Promise<void> {
    this.witness.oweFromNow();
    await this.button(button).click();
    await expect(this.status).toHaveText("Recording");
  }

  async #secondsAfter(term: string): Promise<number> {
    const text = await this.region("Where your audio is").innerText();
    const [, minutes, seconds] = new RegExp(`${term}\\s*(\\d+):(\\d+)`).exec(text) ?? [];
    return Number(minutes) * 60 + Number(seconds);
  }
}
