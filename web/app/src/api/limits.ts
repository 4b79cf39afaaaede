/** The server's limits on text that several features send, in characters. */

/** A meeting's title. */
export const MAX_TITLE_LENGTH = 200;
/** The name of a workspace, an invitation, a share link or an API token. */
export const MAX_NAME_LENGTH = 200;
/** The name of an account or a speaker. */
export const MAX_PERSON_NAME_LENGTH = 100;
/** The text of a row, a note, an item of the minutes or a template. */
export const MAX_TEXT_LENGTH = 2000;
