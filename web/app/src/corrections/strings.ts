import type { Translated } from "../text/translated.ts";

export const en = {
  correction: {
    open: "Correct this line",
    label: "What was said",
    remove: "Remove the line",
    removed: "Line removed",
    undo: "Undo",
    removedElsewhere: "It was removed elsewhere.",
    replaced: "The transcript changed while you typed. Saving puts your text in place of:",
  },
  termOffer: {
    elsewhere: "‘{{find}}’ is also elsewhere in the transcript or the minutes.",
    later: "The vocabulary helps to get ‘{{with}}’ right from now on.",
    shared: "Everyone in the workspace can see the vocabulary.",
    replace: "Replace {{count}} more ‘{{find}}’ with ‘{{with}}’",
    replaced: "Replaced {{count}} more",
    add: "Add to the vocabulary",
    added: "Added to the vocabulary",
  },
  error: {
    line_replaced:
      "This line was replaced or removed meanwhile, so yours wasn’t saved. Copy what you typed to the line that is there now.",
    line_moved: "Yours isn’t saved yet. Save it again.",
    line_split:
      "This line was split between speakers, and a part was changed, so yours wasn’t saved. Copy what you typed, cancel, and correct the parts.",
  },
} as const;

export const ko: Translated<typeof en> = {
  correction: {
    open: "이 문장 고치기",
    label: "말한 내용",
    remove: "문장 지우기",
    removed: "문장을 지웠어요",
    undo: "되돌리기",
    removedElsewhere: "다른 곳에서 이 문장을 지웠어요.",
    replaced:
      "입력하는 사이 대화 기록이 바뀌었어요. 저장하면 다음 부분이 입력한 내용으로 바뀌어요.",
  },
  termOffer: {
    elsewhere: "대화 기록이나 회의록에 ‘{{find}}’ 표기가 더 있어요.",
    later: "자주 쓰는 단어에 추가하면 앞으로 ‘{{with}}’ 표기를 더 정확히 적어요.",
    shared: "자주 쓰는 단어는 워크스페이스의 모든 멤버가 볼 수 있어요.",
    replace: "‘{{find}}’ → ‘{{with}}’ {{count}}곳 더 바꾸기",
    replaced: "{{count}}곳을 더 바꿨어요",
    add: "자주 쓰는 단어에 추가",
    added: "자주 쓰는 단어에 추가했어요",
  },
  error: {
    line_replaced:
      "그사이 이 줄이 바뀌거나 지워져 저장하지 못했어요. 입력한 내용을 복사해 지금 있는 줄에 넣어 주세요.",
    line_moved: "아직 저장되지 않았어요. 한 번 더 저장해 주세요.",
    line_split:
      "그사이 이 문장이 화자별로 나뉘고 일부가 바뀌어 저장하지 못했어요. 입력한 내용을 복사하고 취소한 뒤, 나뉜 문장을 고쳐 주세요.",
  },
};
