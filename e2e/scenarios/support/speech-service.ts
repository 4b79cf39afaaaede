import { test as base } from "../../harness/index.ts";
import { SpeechService } from "../../harness/speech-service.ts";

export { SENTENCES } from "../../harness/speech-service.ts";

/** Its server transcribes with `service`. */
export const test = base.extend<{ service: SpeechService }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures needed from it
  service: ({}, use) => SpeechService.during(use),
  settings: ({ service }, use) => use(service.settings),
});
