import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { MAX_NAME_LENGTH } from "../api/limits.ts";
import { queryClient } from "../api/query-client.ts";
import type { Key, KeyList } from "../api/types.ts";
import { date } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { CopyField } from "../ui/copy-field.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { Entries, Entry } from "../ui/entries.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { TextField } from "../ui/fields.tsx";
import { useAction } from "../ui/use-action.ts";
import type { Keys } from "./keys.ts";

const REFRESH_MS = 10_000;
/** Longer than any double click or double tap. */
const DOUBLE_PRESS_MS = 1000;

interface Props<Kind extends Key> {
  keys: Keys<Kind>;
  canCreate?: boolean;
  /** What to say of each, before its date. */
  terms?(key: Kind): (string | false)[];
  /** More to choose for a new one. */
  children?: ReactNode;
  /** What to do with a new secret. */
  belowSecret?(token: string): ReactNode;
}

/** Makes, lists and revokes one kind of secret. */
export function KeyManager<Kind extends Key>(props: Props<Kind>): ReactNode {
  const { keys, canCreate = true, terms, children, belowSecret } = props;
  const { t, i18n } = useTranslation();
  const { kind, queryKey } = keys;
  const list = useQuery({ queryKey, queryFn: keys.list, refetchInterval: REFRESH_MS });
  const [name, setName] = useState("");
  const [revoking, setRevoking] = useState<Key | null>(null);
  const [resting, setResting] = useState(false);
  const create = useAction({
    mutationFn: (form: FormData) => keys.create(name.trim(), form),
    async onSuccess({ token: _secret, ...key }) {
      setName("");
      setResting(true);
      // A list that set out earlier would lack the new one.
      await queryClient.cancelQueries({ queryKey });
      queryClient.setQueryData<KeyList>(queryKey, (old) => ({
        keys: [key, ...(old?.keys.filter(({ id }) => id !== key.id) ?? [])],
      }));
    },
    gcTime: 0,
  });
  useEffect(() => {
    if (!resting) return;
    const timer = setTimeout(() => setResting(false), DOUBLE_PRESS_MS);
    return () => clearTimeout(timer);
  }, [resting]);
  // A touch screen reports a double tap as two presses. The second would make a secret with no name.
  const busy = create.isPending || (resting && name === "");
  // A secret leaves the page when it stops working, however it was ended.
  const issued = list.data?.keys.some(({ id }) => id === create.data?.id) && create.data;
  const nameOf = (key: Key): string => key.name || t(`keys.${kind}.unnamed`);

  async function revoke({ id }: Key): Promise<void> {
    await keys.revoke(id);
    await list.refetch();
  }

  return (
    <div className="key-manager">
      {canCreate && (
        <form
          className="fields"
          onSubmit={(event) => {
            event.preventDefault();
            create.mutate(new FormData(event.currentTarget));
          }}
        >
          {children}
          <div className="field-row">
            <TextField
              label={t(`keys.${kind}.name`)}
              maxLength={MAX_NAME_LENGTH}
              autoComplete="off"
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
            <Button type="submit" tone="primary" busy={busy}>
              {t(`keys.${kind}.create`)}
            </Button>
            <ErrorText error={create.error} />
          </div>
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
          {belowSecret?.(issued.token)}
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
                ...(terms?.(key) ?? []),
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
