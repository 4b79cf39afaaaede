import type { i18n } from "i18next";
import type { Row } from "../api/types.ts";
import { duration } from "../text/format.ts";
import { isUnclear } from "../unclear/rows.ts";

/** What was said, or why nothing is known. */
export function rowText(row: Row, { t, language }: i18n): string {
  if (row.kind === "speech") return row.text;
  const lengthMs = row.kind === "pause" ? row.duration_ms : row.end_ms - row.start_ms;
  const values = { duration: duration(lengthMs, language) };
  if (row.kind !== "untranscribed") return t(`transcript.${row.cause}`, values);
  if (row.cause === "unclear") return t("unclear.row", values);
  return row.failed ? t("transcript.failed", values) : t("transcript.pending");
}

/** Whether a fault may have cost the transcript something that was said here. */
export function isGap(row: Row): boolean {
  if (row.kind === "pause") return row.cause === "interrupted";
  if (isUnclear(row)) return false;
  return row.kind === "unrecorded" || (row.kind === "untranscribed" && row.failed);
}
