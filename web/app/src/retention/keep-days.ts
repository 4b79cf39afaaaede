/** How many days a meeting's audio is kept. With 0 it goes once its words are written down. */

import type { i18n } from "i18next";
import type { MeetingView } from "../meeting/view.ts";
import { useRecorderState } from "../session/context.tsx";
import { useFreshWorkspaces, useWorkspaces } from "../workspace/chosen-workspace.ts";

export const MAX_KEEP_DAYS = 3650;

/**
 * The days for which a meeting's audio is kept if its owner chooses nothing. Undefined if unknown.
 */
export function useDefaultKeepDays(id: string, view: MeetingView | undefined): number | undefined {
  useFreshWorkspaces();
  const waitingFor = useRecorderState((state) => state.meetings[id]?.workspaceId);
  const workspaceId = view?.server?.workspace_id ?? waitingFor;
  const workspace = useWorkspaces().find((one) => one.id === workspaceId);
  return view?.server?.keep_audio_days ?? workspace?.keep_audio_days;
}

/**
 * The days to send to the server, from a form with `KeepFields`, or undefined to send none. The
 * page's copy of the default may be old. So a choice to keep is always sent, and a choice to delete
 * only if the person changed the form to it.
 */
export function daysToAsk(form: FormData, defaultDays: number | undefined): number | undefined {
  if (form.get("audio") === "keep") return Number(form.get("days"));
  return form.get("audio") === "delete" && defaultDays !== 0 ? 0 : undefined;
}

/** The longest of several choices, so that no audio goes too early. Undefined if none was made. */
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
