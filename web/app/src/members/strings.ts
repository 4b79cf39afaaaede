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
      body: "They lose access at once.",
    },
    leave: {
      action: "Leave",
      title: "Leave this workspace?",
      body: "You lose access to its meetings, your own too. Coming back takes a new invitation.",
    },
  },
  removal: {
    lastOwner:
      "You’re its only owner. Make someone else an owner first, or delete the workspace in its settings.",
    shared: {
      leave: "Your shared meetings ({{number}}) stay, and pass to {{heir}}.",
      remove: "Their shared meetings ({{number}}) stay, and pass to you.",
    },
    private:
      "Their private meetings ({{number}}) stay unread. You can delete them, and they come back if the person rejoins.",
    unfinished: "Recordings and uploads that are still going on here ({{number}}) stop.",
    links: "Share links to these meetings ({{number}}) stop working.",
    invitations: "Unused invitations ({{number}}) stop working.",
    unsent: "This device has audio that hasn’t reached the server. Wait for it before you leave.",
    noMeetings: "No meetings are affected.",
  },
  parting: {
    label: "Your private meetings ({{number}})",
    move: { choice: "Move them to {{workspace}}", hint: "They go with you, and stay private." },
    keep: {
      choice: "Leave them here, unread",
      hint: "Nobody can open them. An owner can delete them, and they come back if you rejoin.",
    },
    share: {
      choice: "Share them with the workspace",
      hint: "Every member can read them, and they pass to {{heir}}.",
    },
    delete: {
      choice: "Delete them",
      hint: "Their transcripts, minutes and audio are deleted. You can’t undo this.",
    },
  },
  leftBehind: {
    title: "Private meetings left behind",
    hint: "These people are no longer members. Nobody can open their private meetings, unless they rejoin.",
    count: "Private meetings: {{number}}",
    deleteFor: "Delete the private meetings of {{email}}",
    deleteTitle: "Delete the private meetings of {{email}}?",
    deleteBody: "All of them ({{number}}) are deleted, unread. You can’t undo this.",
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
      body: "내보내면 이 워크스페이스에 바로 접근할 수 없게 돼요.",
    },
    leave: {
      action: "나가기",
      title: "워크스페이스에서 나갈까요?",
      body: "내가 만든 회의도 볼 수 없게 돼요. 돌아오려면 다시 초대받아야 해요.",
    },
  },
  removal: {
    lastOwner:
      "소유자가 나 한 명뿐이에요. 먼저 다른 멤버를 소유자로 바꾸거나, 설정에서 워크스페이스를 삭제해 주세요.",
    shared: {
      leave: "멤버에게 공개된 회의 {{number}}개는 {{heir}} 님에게 넘어가요.",
      remove: "멤버에게 공개된 회의 {{number}}개는 내 소유가 돼요.",
    },
    private:
      "비공개 회의 {{number}}개는 아무도 열 수 없는 상태로 남아요. 소유자가 삭제할 수 있고, 다시 참여하면 되찾을 수 있어요.",
    unfinished: "여기서 녹음 중이거나 올리는 중인 회의 {{number}}개는 중단돼요.",
    links: "회의의 공유 링크 {{number}}개가 해지돼요.",
    invitations: "아직 쓰지 않은 초대 링크 {{number}}개가 해지돼요.",
    unsent: "이 기기에 아직 올리지 못한 오디오가 있어요. 업로드가 끝난 뒤에 나가 주세요.",
    noMeetings: "영향을 받는 회의는 없어요.",
  },
  parting: {
    label: "내 비공개 회의 {{number}}개",
    move: {
      choice: "‘{{workspace}}’에 옮기기",
      hint: "비공개 그대로 옮겨서 계속 볼 수 있어요.",
    },
    keep: {
      choice: "비공개로 남겨 두기",
      hint: "아무도 열 수 없어요. 소유자가 삭제할 수 있고, 다시 참여하면 되찾을 수 있어요.",
    },
    share: {
      choice: "멤버에게 공개하기",
      hint: "모든 멤버가 볼 수 있게 되고, {{heir}} 님에게 넘어가요.",
    },
    delete: {
      choice: "삭제하기",
      hint: "대화 기록, 회의록, 오디오가 모두 삭제돼요. 되돌릴 수 없어요.",
    },
  },
  leftBehind: {
    title: "남겨진 비공개 회의",
    hint: "워크스페이스를 떠난 사람의 비공개 회의예요. 본인이 다시 참여하기 전에는 아무도 열 수 없어요.",
    count: "비공개 회의 {{number}}개",
    deleteFor: "{{email}} 님의 비공개 회의 삭제",
    deleteTitle: "{{email}} 님의 비공개 회의를 삭제할까요?",
    deleteBody: "{{number}}개 모두 열어 보지 않은 채로 삭제돼요. 되돌릴 수 없어요.",
  },
  error: {
    last_owner: "소유자가 한 명은 있어야 해요. 먼저 다른 멤버를 소유자로 바꿔 주세요.",
    not_a_member: "나 또는 상대가 더 이상 이 워크스페이스의 멤버가 아니에요.",
  },
};
