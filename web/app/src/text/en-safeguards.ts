/** The strings that keep a change from losing work or leaving a way in open. Part of `en`. */
export const enSafeguards = {
  clash: {
    now: "It now reads: {{text}}",
    discard: "Discard mine",
  },
  incomplete: {
    action: "{{name}} has an owner or a date, but no text. Say what is to be done, or remove it.",
    topic: "The topic “{{name}}” has no points. Add one, or clear its name.",
  },
  passwordTokens: {
    revoke: "Also revoke my API tokens ({{number}})",
    hint: "Otherwise they go on working. Programs that use them will need new ones.",
  },
  privateLinks: {
    title: "Revoke its links too?",
    body: "The workspace no longer sees this meeting, but anyone with one of its links can still read it.",
    confirm: "Revoke all links",
  },
  disconnect: {
    open: "Disconnect {{name}}",
    title: "Disconnect {{name}}?",
    body: "You’ll log in with your password only. Enter it, to be sure that you can still get in.",
    confirm: "Disconnect",
  },
} as const;

/** Part of `en.error`. */
export const enSafeguardErrors = {
  changed_meanwhile:
    "This was changed elsewhere while you were editing, so yours wasn’t saved. Save again to replace that change.",
  no_password: "You have no password, so this is your only way to log in.",
} as const;
