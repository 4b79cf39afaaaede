import type { Translated } from "../text/translated.ts";

export const en = {
  members: {
    invite: "Invite someone",
    inviteHint: "Each link lets one person join, within 7 days.",
    people: "People",
    hint: "Members see every meeting that isn’t private. Owners also manage people and settings.",
    roles: { owner: "Owner", member: "Member" },
    you: "You",
    menu: "More for {{email}}",
    promote: {
      action: "Make an owner",
      title: "Make {{email}} an owner?",
      body: "Owners change settings, invite and remove people, and can delete others’ meetings.",
    },
    demote: {
      action: "Make a member",
      title: "Make {{email}} a member?",
      body: "Members can’t manage the workspace. All unused invitation links stop working.",
    },
    remove: {
      action: "Remove",
      title: "Remove {{email}}?",
      body: "They lose access at once, and a meeting they’re recording here ends. Their meetings stay in the workspace.",
    },
    leave: {
      action: "Leave",
      title: "Leave this workspace?",
      body: "You lose access to its meetings, your own too, and one you’re recording here ends. Coming back takes a new invitation.",
    },
  },
  error: {
    last_owner: "A workspace needs an owner. Make someone else an owner first.",
    not_a_member: "Either you or this person has left the workspace.",
  },
} as const;

export const ko: Translated<typeof en> = {
  members: {
    invite: "멤버 초대",
    inviteHint: "링크 하나로 한 명이 7일 안에 참여할 수 있어요.",
    people: "참여 중인 사람",
    hint: "멤버는 비공개가 아닌 회의를 모두 볼 수 있어요. 소유자는 멤버와 설정도 관리해요.",
    roles: { owner: "소유자", member: "멤버" },
    you: "나",
    menu: "{{email}} 관리",
    promote: {
      action: "소유자로 변경",
      title: "{{email}} 님을 소유자로 바꿀까요?",
      body: "소유자는 설정을 바꾸고, 멤버를 초대하거나 내보내고, 다른 사람의 회의를 삭제할 수 있어요.",
    },
    demote: {
      action: "멤버로 변경",
      title: "{{email}} 님을 멤버로 바꿀까요?",
      body: "멤버는 워크스페이스를 관리할 수 없어요. 아직 쓰지 않은 초대 링크도 모두 해지돼요.",
    },
    remove: {
      action: "내보내기",
      title: "{{email}} 님을 내보낼까요?",
      body: "바로 접근할 수 없게 되고, 여기서 녹음 중인 회의는 종료돼요. 만든 회의는 워크스페이스에 남아요.",
    },
    leave: {
      action: "나가기",
      title: "워크스페이스에서 나갈까요?",
      body: "내가 만든 회의도 볼 수 없게 되고, 여기서 녹음 중인 회의는 종료돼요. 돌아오려면 다시 초대받아야 해요.",
    },
  },
  error: {
    last_owner: "소유자가 한 명은 있어야 해요. 먼저 다른 멤버를 소유자로 바꿔 주세요.",
    not_a_member: "나 또는 상대가 더 이상 이 워크스페이스의 멤버가 아니에요.",
  },
};
