import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import type { Meeting } from "../api/types.ts";
import { membersQuery } from "../members/api.ts";
import { useSession } from "../session/context.tsx";
import { ConfirmDialog, RefusalDialog } from "../ui/dialog.tsx";
import { SelectField } from "../ui/fields.tsx";
import { toast } from "../ui/toast.tsx";
import { handOver } from "./api.ts";

interface Props {
  meeting: Meeting;
  onClose(): void;
}

export function HandOverDialog({ meeting, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const { data, error } = useQuery(membersQuery(user.id, meeting.workspace_id));
  const others = data?.members.filter(({ id }) => id !== user.id) ?? [];
  const title = t("handOver.title");
  if (!data) return error && <RefusalDialog title={title} error={error} onClose={onClose} />;
  if (others.length === 0)
    return <RefusalDialog title={title} description={t("handOver.nobody")} onClose={onClose} />;

  async function hand(form: FormData): Promise<void> {
    const ownerId = String(form.get("owner"));
    await handOver(user.id, meeting.id, ownerId);
    if (meeting.private) navigate("/", { replace: true });
    const owner = others.find(({ id }) => id === ownerId);
    toast(t("handOver.done", { name: owner?.name ?? owner?.email ?? "" }));
  }

  return (
    <ConfirmDialog
      title={title}
      description={t(meeting.private ? "handOver.private" : "handOver.shared")}
      confirm={t("handOver.open")}
      action={hand}
      onClose={onClose}
    >
      <SelectField label={t("handOver.to")} name="owner">
        {others.map(({ id, name, email }) => (
          <option key={id} value={id}>
            {name ? `${name} (${email})` : email}
          </option>
        ))}
      </SelectField>
    </ConfirmDialog>
  );
}
