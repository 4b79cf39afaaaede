import { Ellipsis, History, Pencil, RotateCw } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import type { MeetingMinutes, Row, WrittenMinutes } from "../api/types.ts";
import { useMayEdit } from "../meeting/use-may-edit.ts";
import { isTranscribingAgain, type MeetingView } from "../meeting/view.ts";
import { useSession } from "../session/context.tsx";
import { Banner } from "../ui/banner.tsx";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { Menu } from "../ui/menu.tsx";
import { useAction } from "../ui/use-action.ts";
import { useDraft } from "../ui/use-draft.ts";
import { saveMinutes } from "./api.ts";
import type { Cite } from "./citation.tsx";
import { type Draft, toDraft } from "./draft.ts";
import { isEmpty, MinutesBody } from "./minutes-body.tsx";
import { MinutesEditor } from "./minutes-editor.tsx";
import { ModelProgress } from "./model-progress.tsx";
import { RegenerateDialog } from "./regenerate-dialog.tsx";
import { RevisionsDialog } from "./revisions-dialog.tsx";
import { settled } from "./settle.ts";
import { useTicks } from "./use-ticks.ts";

interface Props {
  view: MeetingView;
  minutes: MeetingMinutes;
  rows: readonly Row[];
  onCite: Cite;
}

export function MinutesCard({ view, minutes, rows, onCite }: Props): ReactNode {
  const { t } = useTranslation();
  const { user } = useSession();
  const [draft, setDraft] = useDraft<Draft>(`minutes ${user.id} ${view.id}`);
  const [regenerating, setRegenerating] = useState(false);
  const [viewing, setViewing] = useState<number | null>(null);
  const [declined, setDeclined] = useState<number | null>(null);
  const { shown, tick, error } = useTicks(view.id, minutes);
  const mayEdit = useMayEdit(view);
  const editButton = useRef<HTMLButtonElement>(null);

  const { source, revision, newer_revision: newer } = minutes;
  const save = useAction({
    mutationFn: (written: WrittenMinutes) => saveMinutes(user.id, view.id, revision, written),
  });
  // Minutes that are being regenerated would overwrite an edit made meanwhile.
  const beingRewritten = view.status === "processing" && !isTranscribingAgain(view);
  const canEdit = mayEdit && !beingRewritten;
  // Excerpts that were held back are not worth offering while better minutes are on their way.
  const awaitsModel = view.server?.model_minutes?.failure === null;
  const silent = minutes.nothing_heard && isEmpty(minutes);
  const canRegenerate = view.owned && view.status === "done";
  const regenerate = {
    label: t("regenerate.button"),
    icon: RotateCw,
    run: () => setRegenerating(true),
  };
  const history = { label: t("revisions.title"), icon: History, run: () => setViewing(revision) };

  function closeEditor(): void {
    flushSync(() => setDraft(undefined));
    editButton.current?.focus();
  }

  return (
    <section className="minutes card" aria-labelledby="minutes-title">
      <div className="minutes-heading">
        <h2 id="minutes-title">{t("minutes.title")}</h2>
        {!silent && !draft && <span className="tag">{t(`minutes.sources.${source}`)}</span>}
        {!draft && (
          <div className="minutes-tools">
            {canEdit && (
              <Button
                ref={editButton}
                tone="quiet"
                icon={Pencil}
                aria-label={t("minutesEditor.open")}
                onClick={() => setDraft(toDraft(minutes))}
              />
            )}
            <Menu
              label={t("minutes.menu")}
              icon={Ellipsis}
              actions={canRegenerate ? [regenerate, history] : [history]}
            />
          </div>
        )}
      </div>
      {draft ? (
        <MinutesEditor
          meetingId={view.id}
          draft={draft}
          current={minutes}
          onChange={setDraft}
          onViewCurrent={history.run}
          onClose={closeEditor}
        />
      ) : (
        <>
          {!silent && source !== "edited" && (
            <p className="hint minutes-hint">
              {t(source === "model" ? "minutes.modelHint" : "minutes.excerptsHint")}
            </p>
          )}
          <ModelProgress view={view} />
          {source === "fallback" && view.status === "done" && (
            <Banner
              tone="info"
              actions={
                canRegenerate && <Button onClick={regenerate.run}>{regenerate.label}</Button>
              }
            >
              {t("minutes.fallback")}
            </Banner>
          )}
          {newer !== null && newer !== declined && !awaitsModel && (
            <Banner
              tone="info"
              actions={<Button onClick={() => setViewing(newer)}>{t("revisions.view")}</Button>}
              onDismiss={() => setDeclined(newer)}
            >
              {t("revisions.newer")}
            </Banner>
          )}
          <MinutesBody
            minutes={shown}
            rows={rows}
            onCite={onCite}
            onTick={beingRewritten ? undefined : tick}
            onSettle={
              canEdit ? (item, verdict) => save.mutate(settled(shown, item, verdict)) : undefined
            }
          />
          <ErrorText error={error ?? save.error} />
        </>
      )}
      {regenerating && <RegenerateDialog view={view} onClose={() => setRegenerating(false)} />}
      {viewing !== null && (
        <RevisionsDialog
          meetingId={view.id}
          first={viewing}
          current={revision}
          canRestore={mayEdit && !draft}
          rows={rows}
          onCite={onCite}
          onClose={() => setViewing(null)}
        />
      )}
    </section>
  );
}
