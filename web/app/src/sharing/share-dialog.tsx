import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Meeting } from "../api/types.ts";
import { KeyManager } from "../keys/key-manager.tsx";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog, Dialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { SelectField } from "../ui/fields.tsx";
import { PostToChat } from "../webhook/post-to-chat.tsx";
import { revokeAllShares, setPrivate, shares } from "./api.ts";
import { LinkTerms } from "./link-terms.tsx";

/** A workspace's owner can revoke the links to another's meeting, but not make one. */
export function ShareDialog({
  meeting,
  onClose,
}: {
  meeting: Meeting;
  onClose(): void;
}): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const owned = meeting.owner_id === user.id;
  const links = shares(user.id, meeting.id);
  const [askAboutLinks, setAskAboutLinks] = useState(false);
  const { mutate, isPending, variables, error } = useMutation({
    async mutationFn(wanted: boolean) {
      await setPrivate(user.id, meeting.id, wanted);
      // “Only me” is not yet true of a meeting that has links.
      setAskAboutLinks(wanted && (await links.list()).keys.length > 0);
    },
    // One at a time, so that the last choice stands.
    scope: { id: `private ${meeting.id}` },
  });
  return (
    <Dialog title={t("sharing.title")} onClose={onClose}>
      {owned && (
        <SelectField
          label={t("sharing.who")}
          value={(isPending ? variables : meeting.private) ? "private" : "members"}
          onChange={(event) => mutate(event.target.value === "private")}
        >
          <option value="members">{t("sharing.members")}</option>
          <option value="private">{t("sharing.onlyMe")}</option>
        </SelectField>
      )}
      <ErrorText error={error} />
      <PostToChat meeting={meeting} />
      <div className="share-links">
        <h3>{t("sharing.links")}</h3>
        <p className="hint">{t("sharing.linksHint")}</p>
      </div>
      <KeyManager
        keys={links}
        canCreate={owned}
        terms={(link) => [
          t(link.transcript ? "links.whole" : "links.minutesOnly"),
          link.has_password && t("links.hasPassword"),
          link.expires_at === null && t("links.noExpiry"),
        ]}
      >
        <LinkTerms />
      </KeyManager>
      <div className="dialog-actions">
        <Button onClick={onClose}>{t("common.close")}</Button>
      </div>
      {askAboutLinks && (
        <ConfirmDialog
          title={t("privateLinks.title")}
          description={t("privateLinks.body")}
          confirm={t("privateLinks.confirm")}
          tone="danger"
          action={() => revokeAllShares(user.id, meeting.id)}
          onClose={() => setAskAboutLinks(false)}
        />
      )}
    </Dialog>
  );
}
