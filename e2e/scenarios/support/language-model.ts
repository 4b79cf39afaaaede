import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { test as base } from "./speech-service.ts";

/** A stand-in for a hosted language model. It answers once `release` is called. */
interface Model {
  url: string;
  release(): void;
}

/** Its server writes minutes and answers with `model`. */
export const test = base.extend<{ model: Model }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures needed from it
  async model({}, use) {
    let release = (): void => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const http = createServer(async (request, response) => {
      const isQuestion = JSON.stringify(await json(request)).includes("Question:");
      if (isQuestion) await released;
      const reply = isQuestion
        ? { sentences: [{ text: "It goes up to <b>90</b> euros.", passages: [1] }] }
        : {
            verdict: "settled",
            summary: [],
            decisions: [{ text: "The price rises to ninety euros.", rows: [1] }],
          };
      response.end(JSON.stringify({ choices: [{ message: { content: JSON.stringify(reply) } }] }));
    });
    await once(http.listen(0, "127.0.0.1"), "listening");
    await use({ url: `http://127.0.0.1:${(http.address() as AddressInfo).port}`, release });
    http.close().closeAllConnections();
  },
  settings: ({ service, model }, use) =>
    use({ ...service.settings, "llm-url": model.url, "llm-model": "any" }),
});
