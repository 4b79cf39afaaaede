/** Keeps the screen on until the returned function is called, where the browser allows it. */
export function keepAwake(): () => void {
  let wanted = true;
  let sentinel: WakeLockSentinel | undefined;

  // The browser lets go of it whenever the page is hidden.
  async function take(): Promise<void> {
    if (document.visibilityState !== "visible") return;
    const taken = await navigator.wakeLock?.request("screen").catch(() => undefined);
    void sentinel?.release();
    sentinel = taken;
    if (!wanted) void taken?.release();
  }

  document.addEventListener("visibilitychange", take);
  void take();
  return () => {
    wanted = false;
    document.removeEventListener("visibilitychange", take);
    void sentinel?.release();
  };
}
