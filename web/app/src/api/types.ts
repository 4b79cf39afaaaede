import type { components } from "@ieum/recorder/schema";

export type { paths } from "@ieum/recorder/schema";

type Schemas = components["schemas"];

export type ActionItem = Schemas["ActionItem"];
export type ActionList = Schemas["ActionList"];
export type Asked = Schemas["Asked"];
export type Asking = Schemas["Asking"];
export type BeginSignIn = Schemas["BeginSignIn"];
export type Calendar = Schemas["Calendar"];
export type CalendarEvent = Schemas["CalendarEvent"];
export type Changes = Schemas["Changes"];
export type Config = Schemas["Config"];
export type FormerMember = Schemas["FormerMember"];
export type Hit = Schemas["Hit"];
export type IssuedKey = Schemas["IssuedKey"];
export type Key = Schemas["Key"];
export type KeyList = Schemas["KeyList"];
/** A copy that did not come from the list has no preview. */
export type ListedMeeting = Meeting & { preview?: Schemas["Preview"] };
export type Me = Schemas["Me"];
export type Meeting = Schemas["Meeting"];
export type MeetingList = { meetings: ListedMeeting[]; next: string | null };
export type MeetingMinutes = Schemas["MeetingMinutes"];
export type Member = Schemas["Member"];
export type MinutesItem = Schemas["MinutesItem"];
export type Note = Schemas["Note"];
export type Passage = Schemas["FoundPassage"];
export type Removal = Schemas["Removal"];
export type Role = Schemas["Role"];
export type Row = Schemas["Row"];
export type Scope = Schemas["Scope"];
export type Share = Schemas["Share"];
export type SharedMeeting = Schemas["SharedMeeting"];
export type Speaker = Changes["speakers"][number];
export type SpeechRow = Extract<Row, { kind: "speech" }>;
export type Template = Schemas["Template"];
export type WebhookFormat = Schemas["WebhookFormat"];
export type WorkspaceSettings = Schemas["Workspace"];
export type WorkspaceFields = Schemas["WorkspaceFields"];
export type WorkspaceChange = Schemas["ChangeWorkspace"];

/** The part of the minutes that a person can change. */
export type WrittenMinutes = Pick<
  MeetingMinutes,
  "title" | "summary" | "decisions" | "actions" | "questions"
>;
