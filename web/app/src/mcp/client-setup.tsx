import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { CopyButton } from "../ui/copy-field.tsx";
import { SelectField } from "../ui/fields.tsx";
import { CLIENTS } from "./clients.ts";

/** For a token that was just made, since it cannot be shown again. */
export function ClientSetup({ token }: { token: string }): ReactNode {
  const { t } = useTranslation();
  const [name, setName] = useState<string>();
  const client = CLIENTS.find((one) => one.name === name) ?? CLIENTS[0];
  const setup = client.setup(`${location.origin}/mcp`, `Bearer ${token}`);
  return (
    <div className="client-setup fields">
      <SelectField
        label={t("mcp.client")}
        value={client.name}
        onChange={(event) => setName(event.target.value)}
      >
        {CLIENTS.map((one) => (
          <option key={one.name}>{one.name}</option>
        ))}
      </SelectField>
      <p className="hint">
        {client.file ? t("mcp.file", { file: client.file }) : t("mcp.command")}
      </p>
      <pre>{setup}</pre>
      <CopyButton key={setup} value={setup} label={t("mcp.copy")} />
    </div>
  );
}
