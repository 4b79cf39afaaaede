/** Keeps a meeting's stream of events open: when to trust it, to give it up, and to try again. */

/** The parts of a meeting that an event can name. */
export const PARTS = ["meeting", "rows", "minutes", "notes"] as const;
export type Part = (typeof PARTS)[number];

/** The server sends an event at once. If none comes, a proxy is probably buffering the stream. */
export const FIRST_EVENT_TIMEOUT_MS = 10_000;
/** The server sends a comment every 15 s, so a stream that is silent for this long is dead. */
export const SILENCE_TIMEOUT_MS = 40_000;
export const FIRST_RETRY_MS = 2000;
export const LONGEST_RETRY_MS = 120_000;
/** A stream that lasts this long was a good one, and the wait for a retry starts short again. */
const STEADY_MS = 10_000;

/** Hands each line of the stream to `onLine`. Settles when the stream is over or never began. */
export type ReadStream = (onLine: (line: string) => void, signal: AbortSignal) => Promise<void>;

export interface StreamListener {
  changed(parts: readonly Part[]): void;
  /** True from a stream's first event until its end. The page may poll slowly meanwhile. */
  delivering(isDelivering: boolean): void;
}

/** Opens one stream after another, until the returned function is called. */
export function follow(read: ReadStream, listener: StreamListener): () => void {
  let retryMs = FIRST_RETRY_MS;
  let stop = open();

  function open(): () => void {
    const controller = new AbortController();
    let deliveringSince: number | undefined;
    let timer = setTimeout(retry, FIRST_EVENT_TIMEOUT_MS);
    read(onLine, controller.signal).then(retry, retry);
    return close;

    function onLine(line: string): void {
      if (controller.signal.aborted) return;
      const parts = partsIn(line);
      if (deliveringSince === undefined) {
        if (!parts) return;
        deliveringSince = performance.now();
        listener.delivering(true);
        // Anything may have changed between the page's last fetch and the stream's start.
        listener.changed(PARTS);
      } else if (parts) {
        listener.changed(parts);
      }
      clearTimeout(timer);
      timer = setTimeout(retry, SILENCE_TIMEOUT_MS);
    }

    function close(): void {
      clearTimeout(timer);
      controller.abort();
      if (deliveringSince !== undefined) listener.delivering(false);
    }

    function retry(): void {
      if (controller.signal.aborted) return;
      close();
      if (deliveringSince !== undefined) {
        // The server ends the stream of a viewer who has lost access. A fetch finds that out.
        listener.changed(["meeting"]);
        if (performance.now() - deliveringSince >= STEADY_MS) retryMs = FIRST_RETRY_MS;
      }
      // Jitter keeps all viewers from coming back together after the server restarts.
      const waitMs = retryMs * (0.5 + Math.random() / 2);
      const wait = setTimeout(() => {
        stop = open();
      }, waitMs);
      stop = () => clearTimeout(wait);
      retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    }
  }

  return () => stop();
}

/** Undefined for a line that is no event. Parts that only a newer server knows are left out. */
function partsIn(line: string): Part[] | undefined {
  if (!line.startsWith("data:")) return undefined;
  try {
    const { changed } = JSON.parse(line.slice("data:".length));
    return PARTS.filter((part) => changed.includes(part));
  } catch {
    return undefined;
  }
}
