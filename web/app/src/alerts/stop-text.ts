import type { Durations, StartRefusal, StopCause } from "@ieum/recorder";
import type { i18n } from "i18next";
import { duration, roughDuration } from "../text/format.ts";

/** Why recording stopped or did not start. Empty where that is what the user asked for. */
export function stopText(
  cause: StopCause | StartRefusal,
  durations: Durations,
  { t, language }: i18n,
): string {
  switch (cause.code) {
    case "paused":
    case "ended":
    case "cancelled":
      return "";
    case "slept":
      return t("stopped.slept", { duration: roughDuration(cause.durationMs, language) });
    case "lease_held":
      return t("stopped.lease_held", { device: cause.device });
    case "refused":
      return t(cause.problem === "not_found" ? "stopped.gone" : "stopped.refused");
    case "length_limit":
      return t("stopped.length_limit", { limit: duration(durations.max_recording_ms, language) });
    default:
      return t(`stopped.${cause.code}`);
  }
}
