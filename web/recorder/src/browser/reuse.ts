/** Gives `next`, with each part that equals its match in `previous` replaced by that match. */
export function reuse<T>(previous: T, next: T): T {
  if (!isObject(previous) || !isObject(next)) return next;
  if (Array.isArray(previous) !== Array.isArray(next)) return next;
  const parts = Object.entries(next).map(
    ([key, part]) => [key, reuse(previous[key], part)] as const,
  );
  const same =
    parts.length === Object.keys(previous).length &&
    parts.every(([key, part]) => key in previous && part === previous[key]);
  if (same) return previous;
  return (Array.isArray(next) ? parts.map(([, part]) => part) : Object.fromEntries(parts)) as T;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
