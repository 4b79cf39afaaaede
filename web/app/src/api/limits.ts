/** The server's limits on text that several features send, in characters. */

/** Of a meeting. */
export const MAX_TITLE_LENGTH = 200;
/** Of a workspace, an invitation, a share link or an API token. */
export const MAX_NAME_LENGTH = 200;
/** Of a row, a note, an item of the minutes or a template. */
export const MAX_TEXT_LENGTH = 2000;
