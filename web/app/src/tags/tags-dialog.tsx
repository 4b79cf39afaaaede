import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Meeting } from "../api/types.ts";
import { filtersQuery } from "../list/api.ts";
import { useSession } from "../session/context.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { CheckField, TextField } from "../ui/fields.tsx";
import { setTags } from "./api.ts";

const MOST_OFFERED = 12;

const folded = (tag: string): string => tag.trim().normalize().toLowerCase();

export function TagsDialog({ meeting, onClose }: { meeting: Meeting; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const known = useQuery(filtersQuery(user.id, meeting.workspace_id)).data?.tags ?? [];
  const [base] = useState(meeting.tags);
  const [chosen, setChosen] = useState(base);
  const [text, setText] = useState("");
  const typed = text.split(",");
  const begun = folded(typed.at(-1) ?? "");

  const others = known.filter((tag) => !base.some((own) => folded(own) === folded(tag)));
  const offered = others.filter((tag) => folded(tag).includes(begun)).slice(0, MOST_OFFERED);
  const shown = [...base, ...others.filter((tag) => offered.includes(tag) || chosen.includes(tag))];

  function choose(tag: string, isOn: boolean): void {
    setChosen(isOn ? [...chosen, tag] : chosen.filter((other) => other !== tag));
    // It completes what was being typed.
    if (isOn && offered.includes(tag)) setText(text.replace(/[^,]*$/, ""));
  }

  function save(): Promise<void> {
    const spelt = typed.map((tag) => known.find((other) => folded(other) === folded(tag)) ?? tag);
    return setTags(user.id, meeting.id, [...chosen, ...spelt], base);
  }

  return (
    <ConfirmDialog
      title={t("tags.title")}
      confirm={t("common.save")}
      action={save}
      onClose={onClose}
    >
      <TextField
        label={t("tags.new")}
        hint={t("tags.newHint")}
        name="tags"
        autoComplete="off"
        data-autofocus
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      {shown.length > 0 && (
        <fieldset className="tag-choices">
          <legend className="hint">{t("tags.known")}</legend>
          {shown.map((tag) => (
            <CheckField
              key={tag}
              label={tag}
              checked={chosen.includes(tag)}
              onChange={(event) => choose(tag, event.target.checked)}
            />
          ))}
        </fieldset>
      )}
    </ConfirmDialog>
  );
}
