/** Of a row, a note, an item of the minutes or a template. */
export const MAX_TEXT_LENGTH = 2000;

export const MAX_NAME_LENGTH = 200;

export const MAX_TITLE_LENGTH = 200;
