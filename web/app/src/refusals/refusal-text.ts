import type { TFunction } from "i18next";
import { en } from "./strings.ts";

/**
 * Says which field the server refused, and what it takes where that is not plain. `field` is as the
 * API spells it, such as `actions[2].owner`, and `label` is what the page calls it.
 */
export function refusalText(field: string, label: string | undefined, t: TFunction): string {
  const { names, rules } = en.refusal;
  const named = (key: string): string =>
    key in names ? t(`refusal.names.${key as keyof typeof names}`) : key;
  const steps = [...field.matchAll(/(\w+)(?:\[(\d+)])?/g)];
  const path = steps.map(([, key = "", index]) =>
    index === undefined ? named(key) : `${named(key)} ${Number(index) + 1}`,
  );
  const last = steps.at(-1)?.[1] ?? "";
  const rule = last in rules ? t(`refusal.rules.${last as keyof typeof rules}`) : "";
  return `${t("refusal.check", { field: label ?? path.join(" › ") })} ${rule}`.trim();
}
