import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { LITTLE_MOTION } from "./chromium.ts";
import { Cluster } from "./cluster.ts";
import { Device, type DeviceOptions } from "./device.ts";
import { launchChromium } from "./plain-browsers.ts";
import { PlainTab } from "./plain-tab.ts";
import { Room } from "./room.ts";
import { SETTINGS, Server, type Settings } from "./server.ts";

const LAPTOP = [LITTLE_MOTION, "--window-size=1280,800"];
const PHONE = [
  LITTLE_MOTION,
  "--window-size=390,844",
  "--user-agent=Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36",
];

interface Fixtures {
  /** On top of `SETTINGS`. */
  settings: Settings;
  /** False leaves the server as a new installation. */
  account: boolean;
  /** True puts the server on PostgreSQL and MinIO. */
  clustered: boolean;
  /** True makes `laptop` and `phone` the full browser, and not its headless shell. */
  fullBrowser: boolean;
  folder: string;
  cluster: Cluster | null;
  server: Server;
  /** It is logged in, if there is an account. */
  newDevice: (options?: DeviceOptions) => Promise<Device>;
  laptop: Device;
  phone: Device;
  /** For a microphone that is a real device to the browser. */
  room: Room;
  plainChromium: PlainTab;
}

export const test = base.extend<Fixtures>({
  settings: [{}, { option: true }],
  account: [true, { option: true }],
  clustered: [false, { option: true }],
  fullBrowser: [false, { option: true }],

  cluster: ({ clustered }, use) => (clustered ? Cluster.during(use) : use(null)),

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures needed from it
  async folder({}, use) {
    const folder = await mkdtemp(join(tmpdir(), "ieum-e2e-"));
    await use(folder);
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  },

  async server({ folder, cluster, settings, account }, use, info) {
    const server = new Server(join(folder, "data"), cluster);
    if (account) await server.addAccount();
    await server.start({ ...SETTINGS, ...settings });
    await use(server);
    await server.kill();
    if (info.status !== "passed") await info.attach("server log", { body: server.log });
  },

  async newDevice({ folder, server, account }, use) {
    const devices: Device[] = [];
    await use(async (options) => {
      const device = await Device.start(server, await mkdtemp(join(folder, "device-")), options);
      devices.push(device);
      if (account) await device.logIn();
      return device;
    });
    for (const device of devices) await device.stop();
    expect(devices.flatMap((device) => device.pageErrors)).toEqual([]);
  },

  laptop: async ({ newDevice, fullBrowser }, use) =>
    use(await newDevice({ flags: LAPTOP, shell: !fullBrowser })),
  phone: async ({ newDevice, fullBrowser }, use) =>
    use(await newDevice({ flags: PHONE, shell: !fullBrowser })),

  async room({ folder }, use) {
    const room = await Room.start(folder);
    await use(room);
    await room.stop();
  },

  async plainChromium({ server, folder }, use) {
    const chromium = await launchChromium(folder);
    await PlainTab.during(chromium, server, use).finally(chromium.stop);
  },
});
