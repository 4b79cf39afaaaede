export const VERSION_PREFIX = "ieum-app:";

/** Names a version's cache, and its pages' lock. The entry script's path holds its hash. */
export function versionName(entryPath: string): string {
  return VERSION_PREFIX + entryPath;
}
