import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";

/** The pages of settings: a workspace's, and the person's own. */
export function SettingsTabs({ workspaceId }: { workspaceId: string | undefined }): ReactNode {
  const { t } = useTranslation();
  const [location] = useLocation();
  if (!workspaceId) return null;
  const workspace = `/workspaces/${workspaceId}`;
  const tabs = [
    ["settings", workspace],
    ["members", `${workspace}/members`],
    ["jobs", `${workspace}/jobs`],
    ["account", "/account"],
  ] as const;
  return (
    <nav className="tabs" aria-label={t("shell.settings")}>
      {tabs.map(([name, href]) => (
        <Link key={name} href={href} aria-current={href === location ? "page" : undefined}>
          {t(`workspaceTabs.${name}`)}
        </Link>
      ))}
    </nav>
  );
}
