import type { Translated } from "../text/translated.ts";

export const en = {
  credits: {
    recorded: "Recorded by {{name}}",
    imported: "Imported by {{name}}",
    owner: "Owner: {{name}}",
  },
  move: {
    open: "Move to another workspace",
    title: "Move this meeting",
    to: "Move it to",
    confirm: "Move",
    shared: "The members of {{to}} see it. Whoever is only in {{from}} loses it at once.",
    private: "It stays private.",
    recording: "The recording goes on.",
    audio: "Its audio is kept at least as long as it would have been.",
    noVoices: "That workspace doesn’t label speakers, so its voiceprints are deleted. Names stay.",
    revoke: "Revoke its share links ({{number}})",
    revokeHint: "A link that you keep goes on working for anyone who has it.",
    done: "Moved to {{to}}",
  },
  handOver: {
    open: "Hand over",
    title: "Hand this meeting over",
    to: "New owner",
    shared:
      "They can then rename, share and move it in your place. Its share links go on working, and it still says who recorded it.",
    private:
      "It stays private, so only they will see it. You won’t be able to open it any more, and its share links stop working.",
    nobody: "Nobody else is in this workspace yet.",
    done: "Handed over to {{name}}",
  },
  error: {
    new_owner_busy: "They have a meeting in progress already. End this one, then hand it over.",
    still_arriving: "Pause or end the recording before you hand it over.",
    not_there: "Either this meeting is gone, or you’re no longer in that workspace.",
  },
} as const;

export const ko: Translated<typeof en> = {
  credits: {
    recorded: "{{name}} 님이 녹음",
    imported: "{{name}} 님이 가져옴",
    owner: "소유자: {{name}}",
  },
  move: {
    open: "다른 워크스페이스로 옮기기",
    title: "회의 옮기기",
    to: "옮길 워크스페이스",
    confirm: "옮기기",
    shared: "‘{{to}}’ 멤버가 볼 수 있게 되고, ‘{{from}}’에만 속한 사람은 바로 볼 수 없게 돼요.",
    private: "옮긴 뒤에도 나만 볼 수 있어요.",
    recording: "녹음은 끊기지 않고 이어져요.",
    audio: "오디오 보관 기간은 줄어들지 않아요.",
    noVoices: "화자 구분을 쓰지 않는 워크스페이스라 이 회의의 성문은 삭제돼요. 이름은 남아요.",
    revoke: "공유 링크 {{number}}개 해지",
    revokeHint: "해지하지 않으면 링크를 가진 사람은 계속 볼 수 있어요.",
    done: "‘{{to}}’ 워크스페이스로 옮겼어요",
  },
  handOver: {
    open: "소유권 넘기기",
    title: "회의 소유권 넘기기",
    to: "새 소유자",
    shared:
      "앞으로는 새 소유자가 제목을 바꾸고, 공유하고, 옮길 수 있어요. 공유 링크와 녹음한 사람 표시는 그대로 남아요.",
    private:
      "비공개 회의라서 새 소유자만 볼 수 있어요. 넘긴 뒤에는 나도 열 수 없고, 공유 링크도 해지돼요.",
    nobody: "이 워크스페이스에는 아직 다른 멤버가 없어요.",
    done: "{{name}} 님에게 넘겼어요",
  },
  error: {
    new_owner_busy: "상대에게 이미 진행 중인 회의가 있어요. 이 회의를 종료한 뒤에 넘겨 주세요.",
    still_arriving: "녹음을 일시정지하거나 종료한 뒤에 넘겨 주세요.",
    not_there: "회의가 삭제되었거나, 내가 더 이상 그 워크스페이스의 멤버가 아니에요.",
  },
};
