import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Keys } from "../api/keys.ts";
import type { Key } from "../api/types.ts";
import { MAX_NAME_LENGTH } from "../api/workspaces.ts";
import { date } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { CopyField } from "../ui/copy-field.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Entries, Entry } from "../ui/entries.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { TextField } from "../ui/fields.tsx";

const REFRESH_MS = 10_000;

/** Makes, lists and revokes one kind of secret. */
export function KeyManager({
  keys,
  canCreate = true,
}: {
  keys: Keys;
  canCreate?: boolean;
}): ReactNode {
  const { t, i18n } = useTranslation();
  const { kind, queryKey } = keys;
  const list = useQuery({ queryKey, queryFn: keys.list, refetchInterval: REFRESH_MS });
  const [name, setName] = useState("");
  const [revoking, setRevoking] = useState<Key | null>(null);
  const create = useMutation({
    mutationFn: keys.create,
    onSuccess() {
      setName("");
      void list.refetch();
    },
    gcTime: 0,
  });
  const issued = create.data;
  const nameOf = (key: Key): string => key.name || t(`keys.${kind}.unnamed`);

  async function revoke({ id }: Key): Promise<void> {
    await keys.revoke(id);
    if (issued?.id === id) create.reset();
    await list.refetch();
  }

  return (
    <div className="key-manager">
      {canCreate && (
        <form
          className="field-row"
          onSubmit={(event) => {
            event.preventDefault();
            create.mutate(name.trim());
          }}
        >
          <TextField
            label={t(`keys.${kind}.name`)}
            maxLength={MAX_NAME_LENGTH}
            autoComplete="off"
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
          <Button type="submit" tone="primary" busy={create.isPending}>
            {t(`keys.${kind}.create`)}
          </Button>
          <ErrorText error={create.error} />
        </form>
      )}
      {issued && (
        <div key={issued.id} className="issued">
          <CopyField
            label={t(`keys.${kind}.issued`)}
            hint={t("keys.once")}
            value={keys.present(issued.token)}
            autoFocus
          />
        </div>
      )}
      <ErrorText error={list.error} />
      {list.data && (
        <Entries empty={t(`keys.${kind}.none`)}>
          {list.data.keys.map((key) => (
            <Entry
              key={key.id}
              name={nameOf(key)}
              facts={[
                key.expires_at === null
                  ? t("keys.created", { date: date(key.created_at, i18n.language) })
                  : t("keys.expires", { date: date(key.expires_at, i18n.language) }),
              ]}
            >
              <Button
                tone="quiet"
                aria-label={`${t("keys.revoke")}: ${nameOf(key)}`}
                onClick={() => setRevoking(key)}
              >
                {t("keys.revoke")}
              </Button>
            </Entry>
          ))}
        </Entries>
      )}
      {revoking && (
        <ConfirmDialog
          title={t("keys.revokeTitle", { name: nameOf(revoking) })}
          description={t(`keys.${kind}.revokeBody`)}
          confirm={t("keys.revoke")}
          tone="danger"
          action={() => revoke(revoking)}
          onClose={() => setRevoking(null)}
        />
      )}
    </div>
  );
}
