/** Strings for starting a recording and for what can happen to one. */
export const enRecording = {
  audience: {
    label: "Who will see it",
    members: "Everyone in {{workspace}}",
    membersHint: "Members can read the transcript as it appears, and the minutes.",
    privateHint: "Nobody else sees that it exists. You can share it later.",
  },
} as const;
