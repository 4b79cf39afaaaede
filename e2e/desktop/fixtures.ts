import { test as base, Network } from "../harness/index.ts";
import { App } from "./app.ts";
import { Computer } from "./computer.ts";

export const AWAKE = ["idle", "sleep"];

interface Fixtures {
  computer: Computer;
  network: Network;
  /** Connected and logged in. */
  app: App;
}

export const test = base.extend<Fixtures>({
  computer: ({ folder, room }, use) => Computer.during(folder, room, use),

  async network({ server }, use) {
    const network = await Network.to(server);
    await use(network);
    network.close();
  },

  async app({ computer, network }, use) {
    const app = await App.start(computer);
    await app.connect(network.origin);
    await app.logIn();
    await use(app);
  },
});
