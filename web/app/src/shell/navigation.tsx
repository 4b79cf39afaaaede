import { AudioLines, ListChecks, Settings } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { useChosenWorkspace } from "../workspace/chosen-workspace.ts";
import { WorkspaceSwitcher } from "../workspace/switcher.tsx";

/** The workspace that the page is in, and the app's three parts. */
export function Navigation(): ReactNode {
  const { t } = useTranslation();
  const [location] = useLocation();
  const workspace = useChosenWorkspace();
  const settings = workspace ? `/workspaces/${workspace.id}` : "/account";
  const parts = [
    { name: "list.title", Icon: AudioLines, href: "/", holds: /^\/(meetings\/|$)/ },
    { name: "actionItems.title", Icon: ListChecks, href: "/actions", holds: /^\/actions/ },
    { name: "shell.settings", Icon: Settings, href: settings, holds: /^\/(workspaces|account)/ },
  ] as const;
  // What a link opens may be of any workspace.
  const isFromLink = location === "/shared" || location === "/join";
  return (
    <>
      {workspace && !isFromLink && <WorkspaceSwitcher chosen={workspace} />}
      <nav className="navigation" aria-label={t("shell.navigation")}>
        {parts.map(({ name, Icon, href, holds }) => (
          <Link key={name} href={href} aria-current={holds.test(location) || undefined}>
            <Icon aria-hidden />
            {t(name)}
          </Link>
        ))}
      </nav>
    </>
  );
}
