import type { Lock, Locks } from "../../src/engine/index.ts";

/** Web Locks, for the pages of one browser. */
export class FakeLocks {
  #held = new Map<string, { page: object; onStolen?: () => void }>();

  forPage(page: object): Locks {
    const take = (name: string, onStolen?: () => void): Lock => {
      const holder = { page, onStolen };
      this.#held.get(name)?.onStolen?.();
      this.#held.set(name, holder);
      return {
        release: async () => {
          if (this.#held.get(name) === holder) this.#held.delete(name);
        },
      };
    };
    return {
      tryAcquire: async (name, onStolen) => (this.#held.has(name) ? null : take(name, onStolen)),
      steal: async (name, onStolen) => take(name, onStolen),
    };
  }

  releaseAll(page: object) {
    for (const [name, holder] of this.#held) if (holder.page === page) this.#held.delete(name);
  }
}
