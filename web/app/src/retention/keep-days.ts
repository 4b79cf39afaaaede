/** How many days a meeting's audio is kept. With 0 it goes once its words are written down. */

import type { i18n } from "i18next";
import type { MeetingView } from "../meeting/view.ts";
import { useRecorderState } from "../session/context.tsx";
import { useFreshWorkspaces, useWorkspaces } from "../workspace/chosen-workspace.ts";

export const MAX_KEEP_DAYS = 3650;

/** What holds unless the owner chooses otherwise, as last heard. Undefined if that is not known. */
export function useDefaultKeepDays(id: string, view: MeetingView | undefined): number | undefined {
  useFreshWorkspaces();
  const waitingFor = useRecorderState((state) => state.meetings[id]?.workspaceId);
  const workspaceId = view?.server?.workspace_id ?? waitingFor;
  const workspace = useWorkspaces().find((one) => one.id === workspaceId);
  return view?.server?.keep_audio_days ?? workspace?.keep_audio_days;
}

/**
 * What to ask of the server, from a form with `KeepFields`. What the page knows of the workspace may
 * be old, so keeping is always asked for, and deleting only if the person chose it.
 */
export function daysToAsk(form: FormData, standing: number | undefined): number | undefined {
  if (form.get("audio") === "keep") return Number(form.get("days"));
  return form.get("audio") === "delete" && standing !== 0 ? 0 : undefined;
}

/** Of choices that differ, the one that loses nothing. Undefined if none was made. */
export function longestChoice(...choices: (number | null | undefined)[]): number | undefined {
  const made = choices.filter((days) => typeof days === "number");
  return made.length > 0 ? Math.max(...made) : undefined;
}

export function fateText(days: number | undefined, { t, language }: i18n): string {
  if (days === undefined) return t("retention.fate.workspace");
  if (days === 0) return t("retention.fate.delete");
  const unit = { style: "unit", unit: "day", unitDisplay: "long" } as const;
  return t("retention.fate.keep", { days: days.toLocaleString(language, unit) });
}
