import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Scope } from "../api/types.ts";
import { KeyManager } from "../keys/key-manager.tsx";
import { ClientSetup } from "../mcp/client-setup.tsx";
import { useSession } from "../session/context.tsx";
import { SelectField } from "../ui/fields.tsx";
import { SettingsSection } from "../ui/settings-section.tsx";
import { tokens } from "./api.ts";

export function TokensSection(): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const [scope, setScope] = useState<Scope>("read");
  return (
    <SettingsSection stacked title={t("account.tokens")} description={t("account.tokensHint")}>
      <KeyManager
        keys={tokens(user.id, scope)}
        belowSecret={(token) => <ClientSetup token={token} />}
        terms={(key) => [t(`keys.scopes.${key.scope ?? "full"}`)]}
      >
        <SelectField
          label={t("account.scope")}
          value={scope}
          onChange={(event) => setScope(event.target.value as Scope)}
        >
          <option value="read">{t("keys.scopes.read")}</option>
          <option value="full">{t("keys.scopes.full")}</option>
        </SelectField>
      </KeyManager>
      <Link href="/reference" className="text-link">
        {t("reference.title")}
      </Link>
    </SettingsSection>
  );
}
