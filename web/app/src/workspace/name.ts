import type { TFunction } from "i18next";

/** Earlier releases named a person's first workspace by their email address. */
export function workspaceName(name: string, t: TFunction): string {
  const person = /^([^\s@]+)@[^\s@]+$/.exec(name)?.[1];
  return person ? t("workspace.ofPerson", { person }) : name;
}
