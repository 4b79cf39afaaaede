import type { Translated } from "../text/translated.ts";

export const en = {
  unclear: {
    row: "Somebody spoke for {{duration}}, but no words could be made out",
    type: "Type it in",
    dismiss: "Dismiss",
    dismissTitle: "Dismiss this stretch?",
    dismissBody:
      "It leaves the transcript and the minutes, and its audio is no longer kept for you to check. You can’t undo this.",
    kept: "Its audio is kept for you to check.",
    keptUntil: "Its audio is kept until {{date}}.",
    deleted: "Its audio has been deleted.",
    onlyKept: "Only unclear audio is kept",
    audioTitle: "Some words couldn’t be made out",
    audioBody:
      "Only the unclear stretches are kept, until {{date}}. The rest of the audio is deleted.",
    audioHint: "Listen to each, and type it in or dismiss it.",
    first: "Go to the first",
    deleteNow: "Delete now",
    deleteTitle: "Delete the unclear audio?",
    deleteBody:
      "The transcript still marks these stretches, but nobody can listen to them. You can’t undo this.",
    uncheckedTitle: "The text hasn’t been checked yet",
    uncheckedBody:
      "The model that checks it against the voice isn’t available on the server, so words may be missing. The audio is kept until the check is done.",
    uncheckedDeleteBody:
      "The text will never be checked, and any words that it lacks are lost for good.",
  },
} as const;

export const ko: Translated<typeof en> = {
  unclear: {
    row: "{{duration}} 동안 말소리가 있었지만 알아듣지 못했어요",
    type: "직접 입력",
    dismiss: "지우기",
    dismissTitle: "이 구간을 지울까요?",
    dismissBody:
      "대화 기록과 회의록에서 빠지고, 이 구간의 오디오도 더는 따로 보관하지 않아요. 되돌릴 수 없어요.",
    kept: "확인할 수 있게 오디오를 보관하고 있어요.",
    keptUntil: "오디오는 {{date}}까지 보관해요.",
    deleted: "오디오는 삭제됐어요.",
    onlyKept: "불분명한 구간의 오디오만 보관 중",
    audioTitle: "알아듣지 못한 말이 있어요",
    audioBody: "불분명한 구간만 {{date}}까지 보관해요. 나머지 오디오는 보관하지 않아요.",
    audioHint: "하나씩 들어 보고 직접 입력하거나 지워 주세요.",
    first: "첫 구간으로 이동",
    deleteNow: "지금 삭제",
    deleteTitle: "불분명한 구간의 오디오를 삭제할까요?",
    deleteBody: "대화 기록에 표시는 남지만, 더는 들을 수 없어요. 되돌릴 수 없어요.",
    uncheckedTitle: "아직 말소리와 대조하지 않았어요",
    uncheckedBody:
      "글을 말소리와 대조하는 모델을 서버에서 쓸 수 없어 빠진 말이 있을 수 있어요. 대조가 끝날 때까지 오디오를 보관해요.",
    uncheckedDeleteBody: "글을 말소리와 대조할 수 없게 되고, 빠진 말이 있다면 영영 사라져요.",
  },
};
