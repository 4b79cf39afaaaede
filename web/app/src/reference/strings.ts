import type { Translated } from "../text/translated.ts";

export const en = {
  reference: {
    title: "API reference",
    intro: "Create an API token on your account’s page, and send it with each request:",
    file: "Download the OpenAPI file",
    open: "Needs no login.",
    parameters: "Parameters",
    request: "Request body",
    responses: "Responses",
    failure: "On failure",
    types: "Types",
    optional: "optional",
    or: "or",
    and: "and",
  },
} as const;

export const ko: Translated<typeof en> = {
  reference: {
    title: "API 문서",
    intro: "‘내 계정’에서 API 토큰을 만들어 요청마다 함께 보내세요:",
    file: "OpenAPI 파일 다운로드",
    open: "로그인 없이 쓸 수 있어요.",
    parameters: "파라미터",
    request: "요청 본문",
    responses: "응답",
    failure: "실패 시",
    types: "타입",
    optional: "선택",
    or: "또는",
    and: "그리고",
  },
};
