import { useMutation } from "@tanstack/react-query";
import { ArrowUp, Bookmark } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { MAX_TEXT_LENGTH } from "../api/limits.ts";
import { isInProgress, type MeetingView } from "../meeting/view.ts";
import { useSession } from "../session/context.tsx";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { TextBox } from "../ui/text-box.tsx";
import { toast } from "../ui/toast.tsx";
import { useDraft } from "../ui/use-draft.ts";

/** After the meeting's end it shows only while it holds a note that was being typed. */
export function NoteBox({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const { user, recorder } = useSession();
  const [typed, setTyped] = useDraft<string>(`note ${user.id} ${view.id}`);
  const text = typed?.trim() ?? "";
  const { mutate, error } = useMutation({
    mutationFn: (note: string) =>
      recorder.note({ id: view.id, title: view.title, duration_ms: view.durationMs }, note),
    onSuccess: (_done, note) => toast(t(note ? "notes.added" : "notes.bookmarked")),
    onError: (_error, note) => setTyped([note, typed].filter(Boolean).join("\n") || undefined),
  });
  if (!isInProgress(view.status) && typed === undefined) return null;

  function add(): void {
    setTyped(undefined);
    mutate(text);
  }

  return (
    <div className="note-box">
      <TextBox
        aria-label={t("notes.note")}
        placeholder={t("notes.placeholder")}
        enterKeyHint="send"
        maxLength={MAX_TEXT_LENGTH}
        value={typed ?? ""}
        onChange={(event) => setTyped(event.target.value || undefined)}
        onEnter={() => text && add()}
      />
      <Button
        tone={text ? "primary" : "plain"}
        icon={text ? ArrowUp : Bookmark}
        aria-label={t(text ? "notes.add" : "notes.addBookmark")}
        title={t(text ? "notes.add" : "notes.addBookmark")}
        onClick={add}
      />
      <ErrorText error={error} />
    </div>
  );
}
