import type { Translated } from "./en.ts";
import type { enRecording } from "./en-recording.ts";

export const koRecording: Translated<typeof enRecording> = {
  audience: {
    label: "공개 범위",
    members: "{{workspace}}의 모든 멤버",
    membersHint: "멤버들이 대화 기록을 실시간으로 보고, 회의록도 읽을 수 있어요.",
    privateHint: "다른 사람에게는 회의가 있다는 것도 보이지 않아요. 나중에 공유할 수 있어요.",
  },
};
