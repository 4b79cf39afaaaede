import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import { ACCOUNT } from "../harness/index.ts";
import type { Program } from "../harness/program.ts";
import type { Computer } from "./computer.ts";

const BUILT = new URL("../../desktop/target/debug/ieum-desktop", import.meta.url);
export const DESKTOP = process.env.IEUM_DESKTOP_BIN ?? fileURLToPath(BUILT);

/** The desktop app, driven through WebKit's WebDriver. */
export class App {
  readonly #driver: Program;
  readonly #session: string;

  static async start(computer: Computer): Promise<App> {
    const port = await freePort();
    const driver = computer.start(
      "env",
      "TAURI_WEBVIEW_AUTOMATION=true",
      "WebKitWebDriver",
      `--port=${port}`,
    );
    const url = `http://127.0.0.1:${port}`;
    await expect(() => fetch(`${url}/status`)).toPass();
    const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": { binary: DESKTOP } } };
    const { sessionId } = await post<{ sessionId: string }>(`${url}/session`, { capabilities });
    return new App(driver, `${url}/session/${sessionId}`);
  }

  private constructor(driver: Program, session: string) {
    this.#driver = driver;
    this.#session = session;
  }

  /** For `expect.poll`: all that the page says. */
  readonly text = (): Promise<string> =>
    this.evaluate<string>("document.body.innerText").catch(() => "");

  evaluate<T>(expression: string): Promise<T> {
    return post(`${this.#session}/execute/sync`, { script: `return ${expression}`, args: [] });
  }

  async connect(address: string): Promise<void> {
    await this.#act("//input", "clear");
    await this.#act("//input", "value", { text: address });
    await this.press("Connect");
  }

  async logIn(): Promise<void> {
    await this.#act("//input[@type='email']", "value", { text: ACCOUNT.email });
    await this.#act("//input[@type='password']", "value", { text: ACCOUNT.password });
    await this.press("Log in");
  }

  press(name: string): Promise<void> {
    return this.#act(`//button[normalize-space()="${name}"]`, "click");
  }

  follow(name: string): Promise<void> {
    return this.#act(`//a[contains(., "${name}")]`, "click");
  }

  async goTo(url: string): Promise<void> {
    await post(`${this.#session}/url`, { url });
  }

  /** SIGKILL, to the app and to WebKit's processes. */
  kill(): Promise<void> {
    return this.#driver.kill();
  }

  #act(path: string, action: string, body: object = {}): Promise<void> {
    return expect(async () => {
      const found = await post<object>(`${this.#session}/element`, { using: "xpath", value: path });
      await post(`${this.#session}/element/${Object.values(found)[0]}/${action}`, body);
    }).toPass({ timeout: 60_000, intervals: [200] });
  }
}

async function post<T>(url: string, body: object): Promise<T> {
  const response = await fetch(url, { method: "POST", body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${url}: ${JSON.stringify(value)}`);
  return value;
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
