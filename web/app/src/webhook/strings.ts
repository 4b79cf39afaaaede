import type { Translated } from "../text/translated.ts";

export const en = {
  webhook: {
    title: "Chat and webhook",
    hint: "Posts a meeting’s minutes to a chat when they are ready, or tells another service. Private meetings are left out.",
    format: "What to send",
    formats: { standard: "A signed event", slack: "The minutes, to a chat" },
    formatHints: {
      standard: "For a program of your own. It holds ids, and no text.",
      slack:
        "For an incoming webhook of Slack, Mattermost, Rocket.Chat or Discord. Everyone in that channel reads the minutes. Once saved, the address is hidden.",
    },
    test: "Send a test",
    tested: "The test arrived",
    post: "Post the minutes to the chat",
    posted: "Posted to the chat",
    refused: "The other side refused it. Check the webhook’s address in the workspace’s settings.",
    away: "The other side couldn’t be reached, or couldn’t take it.",
    off: "Webhooks can be sent once the server’s administrator allows an address for them.",
    url: "Address",
    urlHint: "Allowed: {{origins}}. Leave it empty to send nothing.",
    secret: "Signing secret",
    secretHint: "Check each message with it, using a Standard Webhooks library.",
    failed: "The last message didn’t arrive",
  },
  error: {
    webhook_not_allowed: "The server’s administrator hasn’t allowed webhooks to that address.",
    no_webhook: "The workspace’s webhook has been changed or removed.",
    private_meeting: "A private meeting is never posted.",
  },
} as const;

export const ko: Translated<typeof en> = {
  webhook: {
    title: "메신저·웹훅",
    hint: "회의록이 완성되면 메신저에 올리거나 다른 서비스에 알려요. 비공개 회의는 보내지 않아요.",
    format: "보낼 내용",
    formats: { standard: "서명된 이벤트", slack: "메신저에 회의록 올리기" },
    formatHints: {
      standard: "직접 만든 프로그램에 연결할 때 써요. 본문 없이 ID만 보내요.",
      slack:
        "Slack, Mattermost, Rocket.Chat, Discord의 수신 웹훅 주소를 넣으세요. 그 채널의 모든 사람이 회의록을 보게 돼요. 저장한 주소는 가려져요.",
    },
    test: "테스트 보내기",
    tested: "테스트 메시지를 전달했어요",
    post: "메신저에 회의록 올리기",
    posted: "메신저에 올렸어요",
    refused: "받는 쪽에서 거부했어요. 워크스페이스 설정에서 웹훅 주소를 확인해 주세요.",
    away: "받는 쪽에 연결할 수 없거나, 받는 쪽에서 처리하지 못했어요.",
    off: "서버 관리자가 보낼 주소를 허용하면 웹훅을 쓸 수 있어요.",
    url: "주소",
    urlHint: "허용된 주소: {{origins}}. 비워 두면 보내지 않아요.",
    secret: "서명 키",
    secretHint: "Standard Webhooks 라이브러리로 메시지를 검증할 때 써요.",
    failed: "마지막 메시지를 전달하지 못했어요",
  },
  error: {
    webhook_not_allowed: "서버 관리자가 허용하지 않은 주소예요.",
    no_webhook: "워크스페이스의 웹훅이 바뀌었거나 삭제됐어요.",
    private_meeting: "비공개 회의는 올릴 수 없어요.",
  },
};
