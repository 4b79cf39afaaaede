import type { Translated } from "../text/translated.ts";

export const en = {
  actionItems: {
    title: "Actions",
    whose: "Whose actions",
    mine: "Mine",
    everybody: "Everybody’s",
    done: "Show those done",
    everywhere: "All workspaces",
    dated: "By due date",
    undated: "No due date",
    overdue: "Overdue",
    more: "Show more",
    stale: "This list may be out of date.",
    setName: "Enter your name",
    empty: {
      mine: {
        title: "Nothing is waiting for you",
        body: "An action shows here when the minutes give your name as its owner, or a speaker who is linked to you.",
      },
      everybody: {
        title: "No open actions",
        body: "The action items in every meeting’s minutes are gathered here.",
      },
      done: { title: "Nothing is done yet", body: "Actions that are ticked off show here." },
    },
  },
} as const;

export const ko: Translated<typeof en> = {
  actionItems: {
    title: "할 일",
    whose: "담당자별 보기",
    mine: "내 할 일",
    everybody: "전체",
    done: "완료한 일 보기",
    everywhere: "모든 워크스페이스",
    dated: "기한순",
    undated: "기한 없음",
    overdue: "기한 지남",
    more: "더 보기",
    stale: "최신 목록이 아닐 수 있어요.",
    setName: "내 이름 입력하기",
    empty: {
      mine: {
        title: "남은 할 일이 없어요",
        body: "회의록의 담당자가 내 이름이거나 나와 연결된 화자이면 여기에 표시돼요.",
      },
      everybody: {
        title: "진행 중인 할 일이 없어요",
        body: "회의록에 적힌 할 일을 여기에 모아서 보여 드려요.",
      },
      done: { title: "완료한 일이 없어요", body: "체크한 할 일은 여기에서 볼 수 있어요." },
    },
  },
};
