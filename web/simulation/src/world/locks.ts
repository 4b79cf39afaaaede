import type { Lock, Locks } from "@ieum/recorder/engine";
import type { Page } from "./page.ts";

interface Holder {
  readonly page: Page;
  readonly onStolen?: () => void;
}

/** One browser's Web Locks. Answers come from another process, so they take a moment. */
export class LockManager {
  readonly #holders = new Map<string, Holder>();

  forPage(page: Page): Locks {
    return {
      tryAcquire: (name, onStolen) =>
        page.ask(() => (this.#holders.has(name) ? null : this.#grant(name, { page, onStolen }))),
      steal: (name, onStolen) => page.ask(() => this.#grant(name, { page, onStolen })),
    };
  }

  releaseAll(page: Page): void {
    for (const [name, holder] of this.#holders) {
      if (holder.page === page) this.#holders.delete(name);
    }
  }

  #grant(name: string, holder: Holder): Lock {
    const previous = this.#holders.get(name);
    previous?.page.after(1, () => previous.onStolen?.());
    this.#holders.set(name, holder);
    const release = (): void => {
      if (this.#holders.get(name) === holder) this.#holders.delete(name);
    };
    return { release: () => holder.page.ask(release) };
  }
}
