/**
 * Every string that a user sees. Each feature has its own in its `strings.ts`, in both languages,
 * under top-level keys that no other feature uses. Only `error` is shared: it has a sentence for
 * each code of an `ApiError`, and any feature may add to it.
 */

import * as account from "../account/strings.ts";
import * as actionItems from "../action-items/strings.ts";
import * as alerts from "../alerts/strings.ts";
import * as ask from "../ask/strings.ts";
import * as calendar from "../calendar/strings.ts";
import * as corrections from "../corrections/strings.ts";
import * as exporting from "../exporting/strings.ts";
import * as failure from "../failure/strings.ts";
import * as finalPass from "../final-pass/strings.ts";
import * as importing from "../importing/strings.ts";
import * as invitations from "../invitations/strings.ts";
import * as jobs from "../jobs/strings.ts";
import * as keys from "../keys/strings.ts";
import * as list from "../list/strings.ts";
import * as mcp from "../mcp/strings.ts";
import * as meeting from "../meeting/strings.ts";
import * as members from "../members/strings.ts";
import * as minutes from "../minutes/strings.ts";
import * as notes from "../notes/strings.ts";
import * as playback from "../playback/strings.ts";
import * as recording from "../recording/strings.ts";
import * as reference from "../reference/strings.ts";
import * as refusals from "../refusals/strings.ts";
import * as retention from "../retention/strings.ts";
import * as retranscription from "../retranscription/strings.ts";
import * as search from "../search/strings.ts";
import * as serverStatus from "../server-status/strings.ts";
import * as session from "../session/strings.ts";
import * as sharing from "../sharing/strings.ts";
import * as shell from "../shell/strings.ts";
import * as singleSignOn from "../single-sign-on/strings.ts";
import * as speakers from "../speakers/strings.ts";
import * as start from "../start/strings.ts";
import * as strip from "../strip/strings.ts";
import * as tags from "../tags/strings.ts";
import * as transcript from "../transcript/strings.ts";
import * as transfer from "../transfer/strings.ts";
import * as unclear from "../unclear/strings.ts";
import * as unsaved from "../unsaved/strings.ts";
import * as unsent from "../unsent/strings.ts";
import * as voice from "../voice/strings.ts";
import * as webhook from "../webhook/strings.ts";
import * as workspace from "../workspace/strings.ts";
import * as common from "./common.ts";
import type { Translated } from "./translated.ts";

const FEATURES = [
  common,
  account,
  actionItems,
  alerts,
  calendar,
  ask,
  corrections,
  exporting,
  failure,
  finalPass,
  importing,
  invitations,
  jobs,
  keys,
  list,
  mcp,
  meeting,
  members,
  minutes,
  notes,
  playback,
  recording,
  reference,
  refusals,
  retention,
  retranscription,
  search,
  serverStatus,
  session,
  sharing,
  shell,
  singleSignOn,
  speakers,
  start,
  strip,
  tags,
  transcript,
  transfer,
  unclear,
  unsaved,
  unsent,
  voice,
  webhook,
  workspace,
] as const;

/** Turns `A | B` into `A & B`. */
type Intersection<Union> = (Union extends unknown ? (all: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

export type Strings = Intersection<(typeof FEATURES)[number]["en"]>;

export const en = merge("en") as Strings;
export const ko = merge("ko") as Translated<Strings>;

function merge(language: "en" | "ko"): object {
  const tables = FEATURES.map((feature) => feature[language]);
  const errors = tables.map((table) => ("error" in table ? table.error : {}));
  return Object.assign({}, ...tables, { error: Object.assign({}, ...errors) });
}
