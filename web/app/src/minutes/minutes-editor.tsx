import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { hasCode } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { MeetingMinutes } from "../api/types.ts";
import { useSession } from "../session/context.tsx";
import { Banner } from "../ui/banner.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { TextField } from "../ui/fields.tsx";
import { useAction } from "../ui/use-action.ts";
import { MAX_ITEMS, MAX_LABEL_LENGTH, minutesQuery, saveMinutes } from "./api.ts";
import {
  countItems,
  type Draft,
  differs,
  findIncomplete,
  fromDraft,
  LISTS,
  newItem,
  newTopic,
  type Topic,
} from "./draft.ts";
import { ItemsEditor } from "./items-editor.tsx";
import { Part } from "./minutes-body.tsx";

interface Props {
  meetingId: string;
  draft: Draft;
  /** The minutes on the server, which may have moved on since the draft began. */
  current: MeetingMinutes;
  onChange(draft: Draft): void;
  onViewCurrent(): void;
  onClose(): void;
}

export function MinutesEditor(props: Props): ReactNode {
  const { meetingId, draft, current, onChange, onViewCurrent, onClose } = props;
  const { t } = useTranslation();
  const { user } = useSession();
  const [discarding, setDiscarding] = useState(false);
  const [triedToSave, setTriedToSave] = useState(false);
  const [addedTopic, setAddedTopic] = useState<number>();
  const save = useAction({
    async mutationFn() {
      // Fetch the ticks that others set during the edit. The server also keeps them, but cannot
      // recognise an action that was reworded and cites no row. The draft can.
      const latest = await queryClient.fetchQuery(minutesQuery(user.id, meetingId));
      // Replace only the revision that this page shows. If that is newer than the draft's, the
      // editor is already warning of it.
      await saveMinutes(user.id, meetingId, current.revision, fromDraft(draft, latest ?? current));
    },
    onSuccess: onClose,
  });
  const overtaken = current.revision !== draft.baseRevision && !save.isPending;
  const full = countItems(draft) >= MAX_ITEMS;
  const incomplete = findIncomplete(draft);

  function trySaving(): void {
    setTriedToSave(incomplete !== undefined);
    if (!differs(draft, current)) onClose();
    else if (!incomplete) save.mutate();
  }

  function changeTopic(key: number, change: Partial<Topic>): void {
    const topics = draft.topics.map((old) => (old.key === key ? { ...old, ...change } : old));
    onChange({ ...draft, topics });
  }

  function addTopic(): void {
    const topic = { ...newTopic(), items: [newItem()] };
    setAddedTopic(topic.key);
    onChange({ ...draft, topics: [...draft.topics, topic] });
  }

  return (
    <fieldset
      className="minutes-editor"
      aria-label={t("minutesEditor.open")}
      disabled={save.isPending}
    >
      <TextField
        autoFocus
        label={t("minutesEditor.title")}
        maxLength={MAX_LABEL_LENGTH}
        autoComplete="off"
        value={draft.title}
        onChange={(event) => onChange({ ...draft, title: event.target.value })}
      />
      <Part title={t("minutes.summary")}>
        {draft.topics.map(({ key, name, items }) => (
          <div key={key} className="topic-editor">
            <input
              // biome-ignore lint/a11y/noAutofocus: it was just asked for
              autoFocus={key === addedTopic}
              className="text-box topic-name"
              aria-label={t("minutesEditor.topic")}
              placeholder={t("minutesEditor.topicPlaceholder")}
              maxLength={MAX_LABEL_LENGTH}
              value={name}
              onChange={(event) => changeTopic(key, { name: event.target.value })}
            />
            <ItemsEditor
              list="summary"
              items={items}
              full={full}
              onChange={(changed) => changeTopic(key, { items: changed })}
            />
          </div>
        ))}
        <Button tone="quiet" className="add" icon={Plus} busy={full} onClick={addTopic}>
          {t("minutesEditor.addTopic")}
        </Button>
      </Part>
      {LISTS.map((list) => (
        <Part key={list} title={t(`minutes.${list}`)}>
          <ItemsEditor
            list={list}
            items={draft[list]}
            full={full}
            onChange={(items) => onChange({ ...draft, [list]: items })}
          />
        </Part>
      ))}
      <div className="editor-footer">
        {full && <p className="hint warning">{t("minutesEditor.full", { most: MAX_ITEMS })}</p>}
        {overtaken && (
          <Banner
            tone="warning"
            actions={<Button onClick={onViewCurrent}>{t("revisions.view")}</Button>}
          >
            {t("minutesEditor.overtaken")}
          </Banner>
        )}
        {!(overtaken && hasCode(save.error, "minutes_changed")) && <ErrorText error={save.error} />}
        {triedToSave && incomplete && (
          <p className="error-text" role="alert">
            {t(`incompleteMinutes.${incomplete.kind}`, {
              name:
                incomplete.kind === "topic"
                  ? incomplete.name
                  : t("minutesEditor.item.actions", { number: incomplete.number }),
            })}
          </p>
        )}
        <div className="editor-actions">
          <Button onClick={() => (differs(draft, current) ? setDiscarding(true) : onClose())}>
            {t("common.cancel")}
          </Button>
          <Button tone="primary" busy={save.isPending} onClick={trySaving}>
            {t(overtaken ? "minutesEditor.saveAnyway" : "common.save")}
          </Button>
        </div>
      </div>
      {discarding && (
        <ConfirmDialog
          title={t("minutesEditor.discardTitle")}
          description={t("minutesEditor.discardBody")}
          confirm={t("common.discard")}
          tone="danger"
          action={async () => onClose()}
          onClose={() => setDiscarding(false)}
        />
      )}
    </fieldset>
  );
}
