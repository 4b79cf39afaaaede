import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { DAY_LIMITS } from "../meeting/held.ts";
import { membersQuery } from "../members/api.ts";
import { useSession } from "../session/context.tsx";
import { SelectField, TextField } from "../ui/fields.tsx";
import { changeSearch, KINDS, type Search } from "./address.ts";
import { distinctNames } from "./hits.ts";
import { useFindings } from "./use-findings.ts";

interface Props {
  workspaceId: string;
  search: Search;
}

export function Filters({ workspaceId, search }: Props): ReactNode {
  const { t } = useTranslation();
  return (
    <div className="search-filters">
      <SelectField
        label={t("search.kind")}
        value={search.kind}
        onChange={(event) => changeSearch({ kind: event.target.value })}
      >
        <option value="">{t("search.everything")}</option>
        {KINDS.map((kind) => (
          <option key={kind} value={kind}>
            {t(`search.kinds.${kind}`)}
          </option>
        ))}
      </SelectField>
      <SpeakerFilter workspaceId={workspaceId} search={search} />
      {(["from", "to"] as const).map((end) => (
        <TextField
          key={end}
          type="date"
          label={t(`search.${end}`)}
          {...DAY_LIMITS}
          defaultValue={search[end]}
          // A year is out of range until its last digit is typed.
          onChange={({ target }) =>
            changeSearch({ [end]: target.validity.valid ? target.value : "" })
          }
        />
      ))}
    </div>
  );
}

/** Offers the people who said what was searched for. */
function SpeakerFilter({ workspaceId, search }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const { user } = useSession();
  const { exact, asked } = useFindings(workspaceId, { ...search, speaker: "" });
  // Any member may be in the hits that were too old to be sent.
  const more = exact?.more === true;
  const members = useQuery({ ...membersQuery(user.id, workspaceId), enabled: more }).data?.members;
  const names = distinctNames([
    search.speaker,
    ...(exact?.hits.map((hit) => hit.speaker) ?? []),
    ...(asked?.passages.map((passage) => passage.speaker) ?? []),
    ...((more && members?.map(({ name }) => name)) || []),
  ]).sort(new Intl.Collator(i18n.language).compare);
  return (
    <SelectField
      label={t("search.speaker")}
      value={search.speaker}
      onChange={(event) => changeSearch({ speaker: event.target.value })}
    >
      <option value="">{t("search.anybody")}</option>
      {names.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </SelectField>
  );
}
