import { Plus, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { MAX_TEXT_LENGTH } from "../api/limits.ts";
import { Button } from "../ui/button.tsx";
import { CheckField } from "../ui/fields.tsx";
import { TextBox } from "../ui/text-box.tsx";
import { MAX_LABEL_LENGTH } from "./api.ts";
import { type DraftItem, type List, newItem } from "./draft.ts";
import { ownerName } from "./owner-name.ts";

const ACTION_FIELDS = ["owner", "due"] as const;

interface Props {
  list: List | "summary";
  items: readonly DraftItem[];
  /** The minutes have as many items as they may. */
  full: boolean;
  onChange(items: readonly DraftItem[]): void;
}

/**
 * An item keeps its citations however its text is changed, and a person's wording is not doubted.
 * Enter starts the next item.
 */
export function ItemsEditor({ list, items, full, onChange }: Props): ReactNode {
  const { t } = useTranslation();
  const [added, setAdded] = useState<number>();
  const addButton = useRef<HTMLButtonElement>(null);

  function add(at: number): void {
    if (full) return;
    const item = newItem();
    setAdded(item.key);
    onChange(items.toSpliced(at, 0, item));
  }

  function remove(index: number): void {
    onChange(items.toSpliced(index, 1));
    addButton.current?.focus({ preventScroll: true });
  }

  return (
    <>
      {items.map((item, index) => {
        const name = t(`minutesEditor.item.${list}`, { number: index + 1 });
        const change = (fields: Partial<DraftItem>): void =>
          onChange(items.with(index, { ...item, ...fields }));
        return (
          <div key={item.key} className="item-editor">
            <TextBox
              autoFocus={item.key === added}
              aria-label={name}
              maxLength={MAX_TEXT_LENGTH}
              value={item.text}
              onChange={(event) => change({ text: event.target.value, unverified: undefined })}
              onEnter={() => add(index + 1)}
            />
            {list === "actions" &&
              ACTION_FIELDS.map((field) => (
                <input
                  key={field}
                  className="text-box"
                  aria-label={`${name}: ${t(`minutes.${field}`)}`}
                  placeholder={t(`minutes.${field}`)}
                  maxLength={MAX_LABEL_LENGTH}
                  value={(field === "owner" ? ownerName(item, t) : item.due) ?? ""}
                  onChange={({ target: { value } }) =>
                    change(
                      field === "owner"
                        ? { owner: value, owner_speaker: undefined }
                        : { due: value },
                    )
                  }
                />
              ))}
            {list === "decisions" && (
              <CheckField
                label={t("minutes.superseded")}
                aria-label={`${name}: ${t("minutes.superseded")}`}
                checked={item.superseded ?? false}
                onChange={(event) => change({ superseded: event.target.checked })}
              />
            )}
            <Button
              tone="quiet"
              icon={X}
              aria-label={t("minutesEditor.remove", { name })}
              onClick={() => remove(index)}
            />
          </div>
        );
      })}
      <Button
        ref={addButton}
        tone="quiet"
        className="add"
        icon={Plus}
        busy={full}
        onClick={() => add(items.length)}
      >
        {t(`minutesEditor.add.${list}`)}
      </Button>
    </>
  );
}
