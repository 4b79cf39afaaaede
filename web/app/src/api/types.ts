import type { components } from "@ieum/recorder/schema";

export type { paths } from "@ieum/recorder/schema";

type Schemas = components["schemas"];

export type Changes = Schemas["Changes"];
export type Config = Schemas["Config"];
export type Me = Schemas["Me"];
export type Meeting = Schemas["Meeting"];
export type MeetingList = Schemas["MeetingList"];
export type MeetingMinutes = Schemas["MeetingMinutes"];
export type Row = Schemas["Row"];
