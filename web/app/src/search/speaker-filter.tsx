import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { membersQuery } from "../members/api.ts";
import { useSession } from "../session/context.tsx";
import { SelectField } from "../ui/fields.tsx";
import { searchQuery } from "./api.ts";
import { distinctNames } from "./hits.ts";
import { searchAddress } from "./search-field.tsx";

interface Props {
  workspaceId: string;
  query: string;
  speaker: string;
}

/** Offers the people who said what was searched for. */
export function SpeakerFilter({ workspaceId, query, speaker }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const { user } = useSession();
  const unfiltered = useQuery(searchQuery(user.id, workspaceId, query, "")).data;
  // Any member may be in the hits that were too old to be sent.
  const more = unfiltered?.more === true;
  const members = useQuery({ ...membersQuery(user.id, workspaceId), enabled: more }).data?.members;
  const names = distinctNames([
    speaker,
    ...(unfiltered?.hits.map((hit) => hit.speaker) ?? []),
    ...((more && members?.map(({ name }) => name)) || []),
  ]).sort(new Intl.Collator(i18n.language).compare);
  if (names.length === 0) return null;
  return (
    <SelectField
      label={t("search.speaker")}
      value={speaker}
      onChange={(event) => navigate(searchAddress(query, event.target.value), { replace: true })}
    >
      <option value="">{t("search.anybody")}</option>
      {names.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </SelectField>
  );
}
