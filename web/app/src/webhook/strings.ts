import type { Translated } from "../text/translated.ts";

export const en = {
  webhook: {
    title: "Webhook",
    hint: "Tells another service when a meeting’s minutes are ready.",
    off: "Webhooks can be sent once the server’s administrator allows an address for them.",
    url: "Address",
    urlHint: "Allowed: {{origins}}. Leave it empty to send nothing.",
    secret: "Signing secret",
    secretHint: "Check each message with it, using a Standard Webhooks library.",
    failed: "The last message didn’t arrive",
  },
  error: {
    webhook_not_allowed: "The server’s administrator hasn’t allowed webhooks to that address.",
  },
} as const;

export const ko: Translated<typeof en> = {
  webhook: {
    title: "웹훅",
    hint: "회의록이 완성되면 다른 서비스에 알려요.",
    off: "서버 관리자가 보낼 주소를 허용하면 웹훅을 쓸 수 있어요.",
    url: "주소",
    urlHint: "허용된 주소: {{origins}}. 비워 두면 보내지 않아요.",
    secret: "서명 키",
    secretHint: "Standard Webhooks 라이브러리로 메시지를 검증할 때 써요.",
    failed: "마지막 메시지를 전달하지 못했어요",
  },
  error: { webhook_not_allowed: "서버 관리자가 허용하지 않은 주소예요." },
};
