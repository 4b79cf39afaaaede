import { load, save } from "../offline/storage.ts";
import { createSignal } from "../ui/signal.ts";

export type Theme = "system" | "light" | "dark";

export const theme = createSignal<Theme>(load("theme") ?? "system");

export function startTheme(): void {
  document.documentElement.dataset.theme = theme.get();
}

export function chooseTheme(chosen: Theme): void {
  save("theme", chosen);
  theme.set(chosen);
  startTheme();
}
