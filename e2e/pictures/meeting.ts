/** The invented meeting in the pictures, and the app's labels that it takes to record it. */

import { VOICES } from "../harness/index.ts";

export type Language = "en" | "ko";

export const PEOPLE = [
  { voice: VOICES[1], en: "Maya Chen", ko: "김서연" },
  { voice: VOICES[0], en: "Daniel Ortiz", ko: "박준호" },
] as const;
const [LEAD, ENGINEER] = PEOPLE;

type Line = Record<Language, string> & { by: (typeof PEOPLE)[number] };

/** What is said, in order. The stand-in service tells the lines apart by their spoken lengths. */
export const LINES: readonly Line[] = [
  { by: LEAD, en: "Let's start with the spring release.", ko: "봄 업데이트 일정부터 볼까요?" },
  {
    by: ENGINEER,
    en: "The new checkout page passed its tests this morning.",
    ko: "새 결제 화면은 오늘 아침에 테스트를 모두 통과했습니다.",
  },
  {
    by: ENGINEER,
    en: "The translations need two more days of review.",
    ko: "번역은 검수에 이틀이 더 필요합니다.",
  },
  { by: LEAD, en: "The printer is broken.", ko: "프린터가 고장 났어요." },
  {
    by: LEAD,
    en: "We decided to release the new checkout page on Thursday morning.",
    ko: "새 결제 화면은 목요일 오전에 배포하기로 했습니다.",
  },
  {
    by: ENGINEER,
    en: "I will send the release notes to the support team by tomorrow afternoon.",
    ko: "배포 안내문은 제가 내일 오후까지 고객지원팀에 보내겠습니다.",
  },
];

/** The line that the service has no words for, so that the pictures show an unclear stretch. */
export const UNCLEAR = LINES[3];

export const TYPED = {
  en: { workspace: "Product team", title: "Weekly product sync", note: "Check the Korean pages" },
  ko: { workspace: "제품팀", title: "주간 제품 회의", note: "영문 화면도 확인하기" },
} as const;

export const LABELS = {
  en: {
    title: "Title",
    language: "Meeting language",
    start: "Start recording",
    note: "Note",
    noteAdded: "Note added",
    speaker: "Speaker",
    name: "Name",
    unsaved: "Audio is not being saved on the server",
    end: "End",
    confirmEnd: "End meeting",
    onlyUnclearKept: "Only unclear audio is kept",
  },
  ko: {
    title: "제목",
    language: "회의 언어",
    start: "녹음 시작",
    note: "메모",
    noteAdded: "메모를 남겼어요",
    speaker: "화자",
    name: "이름",
    unsaved: "오디오가 서버에 저장되지 않고 있어요",
    end: "종료",
    confirmEnd: "회의 종료",
    onlyUnclearKept: "불분명한 구간의 오디오만 보관 중",
  },
} as const;
