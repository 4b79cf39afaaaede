import type { Platform, Store } from "./platform.ts";

/** A connection to the store that is thrown away at the first sign of trouble. */
export class StoreLink {
  readonly #platform: Platform;
  #store: Promise<Store> | null = null;

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  /** Tries twice, since a lost connection is cured by a new one. `work` must be repeatable. */
  async use<T>(timeoutMs: number, work: (store: Store) => Promise<T>): Promise<T> {
    try {
      return await this.#attempt(timeoutMs, work);
    } catch {
      return await this.#attempt(timeoutMs, work);
    }
  }

  close(): void {
    this.#store?.then(
      (store) => store.close(),
      () => {},
    );
    this.#store = null;
  }

  async #attempt<T>(timeoutMs: number, work: (store: Store) => Promise<T>): Promise<T> {
    this.#store ??= this.#platform.openStore();
    const opening = this.#store;
    let cancel = (): void => {};
    try {
      return await new Promise<T>((resolve, reject) => {
        cancel = this.#platform.clock.after(timeoutMs, () => reject(new Error("The store hangs")));
        // If the connection opens only after its time-out, the work is stale and must not run.
        const wanted = (store: Store): Promise<T> =>
          this.#store === opening ? work(store) : Promise.reject(new Error("The store was closed"));
        opening.then(wanted).then(resolve, reject);
      });
    } catch (error) {
      if (this.#store === opening) this.close();
      throw error;
    } finally {
      cancel();
    }
  }
}
