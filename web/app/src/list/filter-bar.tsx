import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { ListFilter } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { SelectField, TextField } from "../ui/fields.tsx";
import { filteredQuery, filtersQuery } from "./api.ts";
import { type Filter, isNarrowed, listAddress, useFilter } from "./filter.ts";

const LAST_DAY = "2099-12-31";

export function FilterBar({ workspaceId }: { workspaceId: string }): ReactNode {
  const { t } = useTranslation();
  const filter = useFilter();
  const { user } = useSession();
  const { isLoading } = useInfiniteQuery({
    ...filteredQuery(user.id, workspaceId, filter),
    enabled: isNarrowed(filter),
  });
  const [open, setOpen] = useState(isNarrowed(filter));
  const toggle = useRef<HTMLButtonElement>(null);
  const id = useId();
  const count = Object.keys(filter).length;

  // Whoever arrives with a filter has come for the list, which on a phone is below the fold.
  const arrivedNarrowed = useRef(open);
  useEffect(() => {
    if (!arrivedNarrowed.current || isLoading) return;
    arrivedNarrowed.current = false;
    toggle.current?.scrollIntoView();
  }, [isLoading]);

  function clear(): void {
    toggle.current?.focus();
    navigate("/", { replace: true });
  }

  return (
    <div className="filter-bar">
      <div className="filter-buttons">
        {count > 0 && (
          <Button tone="quiet" onClick={clear}>
            {t("filters.clear")}
          </Button>
        )}
        <Button
          ref={toggle}
          tone="quiet"
          icon={ListFilter}
          repeats
          aria-expanded={open}
          aria-controls={id}
          onClick={() => setOpen(!open)}
        >
          {count > 0 ? `${t("filters.open")} (${count})` : t("filters.open")}
        </Button>
      </div>
      <div id={id} className="filter-fields" hidden={!open}>
        {open && <Fields workspaceId={workspaceId} filter={filter} />}
      </div>
    </div>
  );
}

function Fields({ workspaceId, filter }: { workspaceId: string; filter: Filter }): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const offered = useQuery(filtersQuery(user.id, workspaceId)).data;
  const bind = (part: keyof Filter) => ({
    label: t(`filters.${part}`),
    value: filter[part] ?? "",
    onChange: ({ target }: { target: { value: string } }) =>
      navigate(listAddress({ ...filter, [part]: target.value }), { replace: true }),
  });
  return (
    <>
      <SelectField {...bind("tag")}>
        <Options any={t("filters.anyTag")} offered={offered?.tags} chosen={filter.tag} />
      </SelectField>
      <SelectField {...bind("person")}>
        <Options any={t("filters.anyone")} offered={offered?.people} chosen={filter.person} />
      </SelectField>
      <TextField type="date" max={filter.to ?? LAST_DAY} {...bind("from")} />
      <TextField type="date" min={filter.from} max={LAST_DAY} {...bind("to")} />
    </>
  );
}

interface OptionsProps {
  any: string;
  offered: string[] | undefined;
  /** An address may name one that is not offered, or spell it in another case. */
  chosen: string | undefined;
}

function Options({ any, offered = [], chosen }: OptionsProps): ReactNode {
  const values = new Map([...offered, chosen ?? []].flat().map((one) => [one.toLowerCase(), one]));
  return (
    <>
      <option value="">{any}</option>
      {[...values.values()].map((value) => (
        <option key={value} value={value}>
          {value}
        </option>
      ))}
    </>
  );
}
