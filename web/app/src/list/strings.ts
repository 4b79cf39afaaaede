import type { Translated } from "../text/translated.ts";

export const en = {
  list: {
    title: "Meetings",
    today: "Today",
    yesterday: "Yesterday",
    emptyTitle: "No meetings yet",
    emptyBody:
      "Start recording, and the transcript appears as people speak. Or drop a recording here.",
    offline: "You can still record, and it uploads later.",
    stale: "This list may be out of date.",
    more: "Show more",
    onlyHere: "Only on this device",
    waiting: "Waiting to upload",
    andOthers: "{{names}} and {{number}} more",
    openActions: "{{number}} to do",
  },
  filters: {
    open: "Filter",
    clear: "Clear filters",
    tag: "Tag",
    anyTag: "Any tag",
    person: "Person",
    anyone: "Anyone",
    from: "From",
    to: "To",
    noneTitle: "No meetings match",
    noneBody: "Try other dates, or clear the filters.",
  },
} as const;

export const ko: Translated<typeof en> = {
  list: {
    title: "회의",
    today: "오늘",
    yesterday: "어제",
    emptyTitle: "아직 회의가 없어요",
    emptyBody: "녹음을 시작하면 대화가 바로 글로 기록돼요. 녹음 파일을 끌어다 놓아도 돼요.",
    offline: "녹음은 할 수 있고, 연결되면 업로드돼요.",
    stale: "최신 목록이 아닐 수 있어요.",
    more: "더 보기",
    onlyHere: "이 기기에만 있음",
    waiting: "업로드 대기 중",
    andOthers: "{{names}} 외 {{number}}명",
    openActions: "남은 할 일 {{number}}개",
  },
  filters: {
    open: "필터",
    clear: "필터 지우기",
    tag: "태그",
    anyTag: "모든 태그",
    person: "사람",
    anyone: "모든 사람",
    from: "시작일",
    to: "종료일",
    noneTitle: "조건에 맞는 회의가 없어요",
    noneBody: "기간을 바꾸거나 필터를 지워 보세요.",
  },
};
