import type { Translated } from "./en.ts";
import type { enSafeguardErrors, enSafeguards } from "./en-safeguards.ts";

export const koSafeguards: Translated<typeof enSafeguards> = {
  clash: {
    now: "지금 저장된 내용: {{text}}",
    discard: "내 수정 버리기",
  },
  incomplete: {
    action: "{{name}}에 담당자나 기한만 있고 내용이 없어요. 내용을 적거나 항목을 삭제해 주세요.",
    topic: "‘{{name}}’ 주제에 내용이 없어요. 내용을 추가하거나 주제 이름을 지워 주세요.",
  },
  passwordTokens: {
    revoke: "API 토큰 {{number}}개도 함께 해지",
    hint: "해지하지 않은 토큰은 계속 쓸 수 있어요. 해지하면 프로그램에 새 토큰을 넣어야 해요.",
  },
  privateLinks: {
    title: "공유 링크도 해지할까요?",
    body: "이제 워크스페이스에는 보이지 않지만, 링크가 있는 사람은 여전히 이 회의를 볼 수 있어요.",
    confirm: "링크 모두 해지",
  },
  disconnect: {
    open: "{{name}} 계정 연결 해제",
    title: "{{name}} 계정 연결을 해제할까요?",
    body: "앞으로는 비밀번호로만 로그인할 수 있어요. 확인을 위해 비밀번호를 입력해 주세요.",
    confirm: "연결 해제",
  },
};

export const koSafeguardErrors: Translated<typeof enSafeguardErrors> = {
  changed_meanwhile:
    "수정하는 사이 다른 곳에서 내용이 바뀌어 저장하지 않았어요. 다시 저장하면 내 내용으로 덮어써요.",
  no_password: "비밀번호가 없는 계정이라 연결을 해제하면 로그인할 수 없어요.",
};
