import type { Translated } from "./en.ts";
import type { enRecording } from "./en-recording.ts";

export const koRecording: Translated<typeof enRecording> = {
  audience: {
    label: "공개 범위",
    members: "{{workspace}}의 모든 멤버",
    membersHint: "멤버들이 대화 기록을 실시간으로 보고, 회의록도 읽을 수 있어요.",
    privateHint: "다른 사람에게는 회의가 있다는 것도 보이지 않아요. 나중에 공유할 수 있어요.",
    recovered: "가져온 회의는 원래 회의와 공개 범위가 같고, 확인할 수 없으면 나만 볼 수 있어요.",
  },
  overload: {
    title: "소리가 일부 빠지고 있어요",
    body: "기기가 너무 바빠요. 다른 앱이나 탭을 닫아 주세요. 빠진 부분은 대화 기록에 표시돼요.",
  },
  noticeTitle: {
    slept: "녹음되지 않은 시간이 있어요",
    microphone_changed: "마이크가 바뀌었어요",
    sharing_stopped: "소리 공유가 끝났어요",
    still_in_progress: "이전 회의가 아직 진행 중이에요",
    close_dropped: "일시정지가 반영되지 않았어요",
    end_dropped: "회의를 종료하지 못했어요",
  },
  bannerDetails: "자세히",
};
