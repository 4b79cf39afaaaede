import type { TFunction } from "i18next";
import type { Meeting } from "../api/types.ts";

/** Who recorded it and, if that is somebody else, who owns it. */
export function credits(meeting: Meeting | undefined, t: TFunction): (string | false)[] {
  // A copy that the last release saved for offline use has no names.
  if (!meeting?.recorder_name) return [];
  const { recorder_id, recorder_name, owner_id, owner_name } = meeting;
  return [
    t(meeting.import ? "credits.imported" : "credits.recorded", { name: recorder_name }),
    owner_id !== recorder_id && t("credits.owner", { name: owner_name }),
  ];
}
