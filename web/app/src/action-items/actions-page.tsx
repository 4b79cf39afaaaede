import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import { useTitle } from "../shell/title.ts";
import { CheckField } from "../ui/fields.tsx";
import {
  useChosenWorkspace,
  useFreshWorkspaces,
  useWorkspaces,
} from "../workspace/chosen-workspace.ts";
import { NoWorkspace } from "../workspace/switcher.tsx";
import { ActionList } from "./action-list.tsx";
import type { ActionFilter } from "./api.ts";

type Choice = "everybody" | "done" | "everywhere";

/** The choices are in the address, so that Back from a meeting returns to the same list. */
export function ActionsPage(): ReactNode {
  const { t } = useTranslation();
  const [params, setParams] = useSearchParams();
  const workspace = useChosenWorkspace();
  const hasOthers = useWorkspaces().length > 1;
  useTitle("page", t("actionItems.title"));
  useFreshWorkspaces();
  if (!workspace) return <NoWorkspace />;

  function changed(choice: Choice, on: boolean): URLSearchParams {
    const next = new URLSearchParams(params);
    if (on) next.set(choice, "1");
    else next.delete(choice);
    return next;
  }
  const check = (choice: "done" | "everywhere"): ReactNode => (
    <CheckField
      label={t(`actionItems.${choice}`)}
      checked={params.has(choice)}
      onChange={(event) => setParams(changed(choice, event.target.checked), { replace: true })}
    />
  );

  const filter: ActionFilter = {
    owner: params.has("everybody") ? undefined : "me",
    done: params.has("done"),
    workspace_id: params.has("everywhere") ? undefined : workspace.id,
  };
  return (
    <div className="narrow-page">
      <h1>{t("actionItems.title")}</h1>
      <div>
        <nav className="tabs" aria-label={t("actionItems.whose")}>
          {[false, true].map((everybody) => (
            <Link
              key={String(everybody)}
              href={`/actions?${changed("everybody", everybody)}`}
              aria-current={everybody === params.has("everybody") ? "page" : undefined}
            >
              {t(everybody ? "actionItems.everybody" : "actionItems.mine")}
            </Link>
          ))}
        </nav>
        <div className="action-choices">
          {check("done")}
          {hasOthers && check("everywhere")}
        </div>
        <ActionList key={JSON.stringify(filter)} filter={filter} />
      </div>
    </div>
  );
}
