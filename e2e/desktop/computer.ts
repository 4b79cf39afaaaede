import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { Program } from "../harness/program.ts";
import type { Room } from "../harness/room.ts";

const LOGIND = ["org.freedesktop.login1", "/org/freedesktop/login1"] as const;
const APP = "app.ieum.desktop.SingleInstance";
const TRAY_MENU = "/org/ayatana/NotificationItem/tray_icon_tray_app_ieum/Menu";

/** A Linux desktop of the test's own: a screen, a window manager, a bus, and a stand-in for logind. */
export class Computer {
  readonly env: NodeJS.ProcessEnv;

  readonly #programs: Program[] = [];
  #logind: Program | undefined;

  static async during(
    folder: string,
    room: Room,
    use: (computer: Computer) => Promise<void>,
  ): Promise<void> {
    const computer = new Computer(room);
    try {
      await computer.#boot(folder);
      await use(computer);
    } finally {
      for (const program of computer.#programs.reverse()) await program.kill();
    }
  }

  private constructor(room: Room) {
    this.env = { ...room.env, LANG: "C.UTF-8", NO_AT_BRIDGE: "1" };
  }

  start(command: string, ...args: string[]): Program {
    const program = new Program(command, args, this.env);
    this.#programs.push(program);
    return program;
  }

  async run(command: string, ...args: string[]): Promise<string> {
    return (await promisify(execFile)(command, args, { env: this.env })).stdout;
  }

  /** What the app keeps logind from doing. */
  readonly inhibited = async (): Promise<string[]> => {
    const list = await this.#call(...LOGIND, "org.freedesktop.login1.Manager.ListInhibitors");
    return [...list.matchAll(/'(\w+)', 'Ieum', '[^']*', 'block'/g)].map(([, what]) => `${what}`);
  };

  async stopLogind(): Promise<void> {
    await this.#logind?.kill();
  }

  /** The titles of those on the screen. */
  readonly windows = async (): Promise<string[]> => {
    const list = await this.run("wmctrl", "-l");
    return [...list.matchAll(/^\S+\s+\S+\s+\S+ (.*)$/gm)].map(([, title]) => `${title}`);
  };

  async closeWindow(title: string): Promise<void> {
    await this.run("wmctrl", "-F", "-c", title);
  }

  readonly trayMenu = (): Promise<string> => this.#callTray("GetLayout", "0", "1", "['label']");

  async chooseInTray(label: string): Promise<void> {
    const item = new RegExp(`\\((\\d+), \\{'label': <'${label}'>`).exec(await this.trayMenu());
    await this.#callTray("Event", `${item?.[1]}`, "clicked", "<0>", "0");
  }

  /** Null if the app is not running. */
  readonly appProcess = async (): Promise<number | null> => {
    const method = "org.freedesktop.DBus.GetConnectionUnixProcessID";
    const answer = await this.#call("org.freedesktop.DBus", "/", method, APP).catch(() => null);
    return answer === null ? null : Number(/ (\d+)/.exec(answer)?.[1]);
  };

  async #boot(folder: string): Promise<void> {
    // A screen resets when its last client leaves, and would drop a window manager that is starting.
    const screen = this.start("Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1280x800x24");
    this.env.DISPLAY = `:${await screen.printed(/^(\d+)\n/m)}`;
    const address = `unix:path=${join(folder, "bus")}`;
    await this.start("dbus-daemon", "--session", "--print-address", `--address=${address}`).printed(
      /guid=/,
    );
    this.env.DBUS_SESSION_BUS_ADDRESS = address;
    this.env.DBUS_SYSTEM_BUS_ADDRESS = address;
    // Debian's own Python, which has its packages.
    this.#logind = this.start("/usr/bin/python3", "-m", "dbusmock", "--template", "logind");
    this.start("openbox");
    await expect(() => Promise.all([this.inhibited(), this.run("wmctrl", "-m")])).toPass();
  }

  /** With no panel to register with, the tray has no name, so every connection is asked. */
  async #callTray(method: string, ...args: string[]): Promise<string> {
    const names = await this.#call("org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames");
    const ask = ([name]: RegExpExecArray): Promise<string> =>
      this.#call(name, TRAY_MENU, `com.canonical.dbusmenu.${method}`, ...args);
    return Promise.any([...names.matchAll(/:1\.\d+/g)].map(ask));
  }

  #call(name: string, path: string, method: string, ...args: string[]): Promise<string> {
    return this.run("gdbus", "call", "--session", "-d", name, "-o", path, "-m", method, ...args);
  }
}
