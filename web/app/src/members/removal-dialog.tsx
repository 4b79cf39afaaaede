import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import type { Member } from "../api/types.ts";
import { useRecorderState, useSession } from "../session/context.tsx";
import { Consequences } from "../ui/consequences.tsx";
import { ConfirmDialog, RefusalDialog } from "../ui/dialog.tsx";
import { SelectField } from "../ui/fields.tsx";
import { useWorkspaces } from "../workspace/chosen-workspace.ts";
import { workspaceName } from "../workspace/name.ts";
import { type Parting, removalQuery, removeMember } from "./api.ts";

const FATES = ["keep", "share", "delete"] as const;

interface Props {
  workspaceId: string;
  /** The user themselves, if they are leaving. */
  member: Member;
  onClose(): void;
}

/** Asks only once it can say what will happen. */
export function RemovalDialog({ workspaceId, member, onClose }: Props): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const { data, error } = useQuery(removalQuery(user.id, workspaceId, member.id));
  const hasUnsent = useRecorderState((state) =>
    Object.values(state.meetings).some((meeting) => meeting.workspaceId === workspaceId),
  );
  const kind = member.id === user.id ? "leave" : "remove";
  const title = t(`members.${kind}.title`, { email: member.email });
  if (!data) return error && <RefusalDialog title={title} error={error} onClose={onClose} />;
  if (!data.heir)
    return <RefusalDialog title={title} description={t("removal.lastOwner")} onClose={onClose} />;

  async function remove(form: FormData): Promise<void> {
    await removeMember(user.id, workspaceId, member.id, readParting(form));
    if (kind === "leave") navigate("/", { replace: true });
  }

  const { shared_meetings, private_meetings, unfinished_meetings, share_links, invitations } = data;
  const heir = data.heir.name;
  return (
    <ConfirmDialog
      title={title}
      description={t(`members.${kind}.body`)}
      confirm={t(`members.${kind}.action`)}
      tone="danger"
      action={remove}
      onClose={onClose}
    >
      <Consequences
        lines={[
          shared_meetings > 0 && t(`removal.shared.${kind}`, { number: shared_meetings, heir }),
          kind === "remove" &&
            private_meetings > 0 &&
            t("removal.private", { number: private_meetings }),
          unfinished_meetings > 0 && t("removal.unfinished", { number: unfinished_meetings }),
          share_links > 0 && t("removal.links", { number: share_links }),
          invitations > 0 && t("removal.invitations", { number: invitations }),
          kind === "leave" && hasUnsent && t("removal.unsent"),
          shared_meetings + private_meetings === 0 && t("removal.noMeetings"),
        ]}
      />
      {kind === "leave" && private_meetings > 0 && (
        <PartingField workspaceId={workspaceId} count={private_meetings} heir={heir} />
      )}
    </ConfirmDialog>
  );
}

/** Its value is one of the `FATES`, or the id of the workspace to move them to. */
function PartingField(props: { workspaceId: string; count: number; heir: string }): ReactNode {
  const { workspaceId, count, heir } = props;
  const { t } = useTranslation();
  const hintId = useId();
  const others = useWorkspaces().filter(({ id }) => id !== workspaceId);
  const [chosen, setChosen] = useState(others[0]?.id ?? "keep");
  const fate = FATES.find((one) => one === chosen) ?? "move";
  return (
    <div className="field">
      <SelectField
        label={t("parting.label", { number: count })}
        name="parting"
        aria-describedby={hintId}
        value={chosen}
        onChange={(event) => setChosen(event.target.value)}
      >
        {others.map(({ id, name }) => (
          <option key={id} value={id}>
            {t("parting.move.choice", { workspace: workspaceName(name, t) })}
          </option>
        ))}
        {FATES.map((one) => (
          <option key={one} value={one}>
            {t(`parting.${one}.choice`)}
          </option>
        ))}
      </SelectField>
      <p id={hintId} className="hint">
        {t(`parting.${fate}.hint`, { heir })}
      </p>
    </div>
  );
}

function readParting(form: FormData): Parting {
  const chosen = String(form.get("parting") ?? "keep");
  const fate = FATES.find((one) => one === chosen);
  return fate ? { private_meetings: fate } : { private_meetings: "move", move_to: chosen };
}
