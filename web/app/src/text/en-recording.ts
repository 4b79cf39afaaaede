/** Strings for starting a recording and for what can happen to one. */
export const enRecording = {
  audience: {
    label: "Who will see it",
    members: "Everyone in {{workspace}}",
    membersHint: "Members can read the transcript as it appears, and the minutes.",
    privateHint: "Nobody else sees that it exists. You can share it later.",
    recovered:
      "An import is seen by those who see its meeting, or only by you if that can’t be checked.",
  },
  overload: {
    title: "This device is dropping sound",
    body: "It is too busy to keep up. Close other apps or tabs. The transcript marks what is missing.",
  },
  noticeTitle: {
    slept: "Some time wasn’t recorded",
    microphone_changed: "The microphone changed",
    sharing_stopped: "Sound sharing stopped",
    still_in_progress: "An earlier meeting is still open",
    close_dropped: "Not paused on the server",
    end_dropped: "The meeting wasn’t ended",
  },
  bannerDetails: "Details",
} as const;
