/**
 * While a form has unsaved changes, the app keeps showing its page, whatever the address says. That
 * covers links, menus and the Back button alike, none of which a page can reliably cancel.
 */

import { useEffect } from "react";
import { navigate, usePathname } from "wouter/use-browser-location";
import { createSignal, useSignal } from "../ui/signal.ts";

const heldPath = createSignal<string | null>(null);
let formCount = 0;
/** How the address last changed: by a link or a menu, or else by Back or Forward. */
let wasPushed = false;

for (const type of ["pushState", "replaceState", "popstate"]) {
  addEventListener(type, () => {
    wasPushed = type === "pushState";
  });
}
addEventListener("beforeunload", (event) => {
  if (heldPath.get() !== null) event.preventDefault();
});

/** Has the app ask before it leaves this page, for as long as `isUnsaved`. */
export function useUnsaved(isUnsaved: boolean): void {
  useEffect(() => {
    if (!isUnsaved) return;
    formCount += 1;
    heldPath.set(heldPath.get() ?? location.pathname);
    return () => {
      formCount -= 1;
      if (formCount === 0) heldPath.set(null);
    };
  }, [isUnsaved]);
}

/** The router's source of the location. */
export function useHeldLocation(): [string, typeof navigate] {
  const path = usePathname();
  return [useSignal(heldPath) ?? path, navigate];
}

/** Whether the address has left the page that is still showing. */
export function useIsLeaving(): boolean {
  return useHeldLocation()[0] !== usePathname();
}

export function leave(): void {
  heldPath.set(null);
}

export function stay(): void {
  const path = heldPath.get();
  if (path === null || path === location.pathname) return;
  if (wasPushed) history.back();
  else navigate(path);
  wasPushed = false;
}
