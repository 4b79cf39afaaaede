import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import type { MeetingMinutes, Row } from "../api/types.ts";
import { useSession } from "../session/context.tsx";
import { Loading } from "../shell/page-states.tsx";
import { dateAndTime } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { SelectField } from "../ui/fields.tsx";
import { useAction } from "../ui/use-action.ts";
import { revisionQuery, revisionsQuery, saveMinutes } from "./api.ts";
import type { Cite } from "./citation.tsx";
import { MinutesBody } from "./minutes-body.tsx";

interface Props {
  meetingId: string;
  /** The revision to show first. */
  first: number;
  current: number;
  canRestore: boolean;
  rows: readonly Row[];
  onCite: Cite;
  onClose(): void;
}

export function RevisionsDialog(props: Props): ReactNode {
  const { meetingId, first, current, canRestore, rows, onCite, onClose } = props;
  const { t, i18n } = useTranslation();
  const { user } = useSession();
  const [chosen, setChosen] = useState(first);
  const list = useQuery(revisionsQuery(user.id, meetingId));
  const { data: minutes, error } = useQuery(revisionQuery(user.id, meetingId, chosen));
  const restore = useAction({
    mutationFn: (old: MeetingMinutes) => saveMinutes(user.id, meetingId, current, old),
    onSuccess: onClose,
  });

  const cite: Cite = (line) => {
    // Closing gives the focus back to what opened the dialog, which is then the way back.
    flushSync(onClose);
    onCite(line, document.activeElement as HTMLElement);
  };

  return (
    <Dialog wide title={t("revisions.title")} onClose={onClose}>
      <SelectField
        label={t("revisions.version")}
        value={chosen}
        onChange={(event) => setChosen(Number(event.target.value))}
      >
        {list.data?.map(({ revision, source, created_at, author_name }) => (
          <option key={revision} value={revision}>
            {[
              revision === current ? t("revisions.current") : `#${revision}`,
              t(`minutes.sources.${source}`),
              ...(author_name ? [author_name] : []),
              dateAndTime(created_at, i18n.language),
            ].join(" · ")}
          </option>
        ))}
      </SelectField>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section className="revision" aria-label={t("minutes.title")} tabIndex={0}>
        {minutes ? (
          <MinutesBody minutes={minutes} rows={rows} onCite={cite} />
        ) : (
          !error && <Loading />
        )}
      </section>
      <ErrorText error={restore.error ?? error ?? list.error} />
      <div className="dialog-actions">
        <Button onClick={onClose}>{t("common.close")}</Button>
        {canRestore && (
          <Button
            tone="primary"
            busy={!minutes || chosen === current || restore.isPending}
            onClick={() => minutes && restore.mutate(minutes)}
          >
            {t("revisions.use")}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
