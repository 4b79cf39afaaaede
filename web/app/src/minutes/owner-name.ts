import type { TFunction } from "i18next";
import type { MinutesItem } from "../api/types.ts";
import { numberOf } from "../speakers/people.ts";

/** A speaker who has no name yet goes by their number. */
export function ownerName({ owner, owner_speaker }: MinutesItem, t: TFunction): string | undefined {
  return owner ?? (owner_speaker && t("speakers.unnamed", { number: numberOf(owner_speaker) }));
}
