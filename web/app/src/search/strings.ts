import type { Translated } from "../text/translated.ts";

export const en = {
  search: {
    label: "Search",
    placeholder: "Search, or ask a question",
    results: "Search results",
    count: "Matches: {{number}}",
    more: "The newest {{number}} matches. Add a word to narrow them down.",
    kind: "Look in",
    everything: "Everything",
    kinds: { decision: "Decisions", action: "Action items" },
    from: "From",
    to: "To",
    speaker: "Said by",
    anybody: "Anybody",
    emptyForSpeaker: "Only what {{name}} said was searched. Try other words, or another speaker.",
    emptyFiltered: "Only a part was searched. Try other words, or widen the filters.",
    emptyTitle: "Nothing found",
    emptyBody: "Titles, transcripts, minutes and notes were searched. Try fewer or other words.",
  },
} as const;

export const ko: Translated<typeof en> = {
  search: {
    label: "검색",
    placeholder: "검색하거나 질문하기",
    results: "검색 결과",
    count: "검색 결과 {{number}}건",
    more: "최근 {{number}}건만 보여요. 검색어를 더해 범위를 좁혀 보세요.",
    kind: "범위",
    everything: "전체",
    kinds: { decision: "결정 사항", action: "할 일" },
    from: "시작일",
    to: "종료일",
    speaker: "화자",
    anybody: "전체",
    emptyForSpeaker: "{{name}} 님의 발언에서는 찾지 못했어요. 검색어나 화자를 바꿔 보세요.",
    emptyFiltered: "고른 조건에서는 찾지 못했어요. 검색어를 바꾸거나 조건을 넓혀 보세요.",
    emptyTitle: "검색 결과가 없어요",
    emptyBody: "제목, 대화 기록, 회의록, 메모에서 찾지 못했어요. 검색어를 줄이거나 바꿔 보세요.",
  },
};
