import type { Translated } from "../text/translated.ts";

export const en = {
  mcp: {
    client: "Connect an AI assistant (MCP)",
    command: "Run this in a terminal.",
    file: "Add this to {{file}}.",
    copy: "Copy the setup",
  },
} as const;

export const ko: Translated<typeof en> = {
  mcp: {
    client: "AI 어시스턴트 연결 (MCP)",
    command: "터미널에서 아래 명령을 실행하세요.",
    file: "{{file}} 파일에 아래 내용을 추가하세요.",
    copy: "설정 복사",
  },
};
