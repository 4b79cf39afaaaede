/** Notes that the server refused. They stay until their owner discards them. */

import type { OutboxNote } from "@ieum/recorder";
import { useMutation } from "@tanstack/react-query";
import { Copy, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { useRecorderState, useSession } from "../session/context.tsx";
import { clock } from "../text/format.ts";
import { Banner } from "../ui/banner.tsx";
import { Button } from "../ui/button.tsx";
import { copyText } from "../ui/clipboard.ts";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { toast } from "../ui/toast.tsx";

const EXPLAINED = ["not_found", "forbidden"] as const;

function useRefused(): OutboxNote[] {
  return useRecorderState((state) => state.notes.filter((note) => note.problem));
}

export function UnsentNotesBanner(): ReactNode {
  const { t } = useTranslation();
  const [location] = useLocation();
  const ids = useRefused()
    .map((note) => note.id)
    .join();
  const [dismissed, setDismissed] = useState("");
  // The meeting list shows the notes themselves.
  if (!ids || ids === dismissed || location === "/") return null;
  const review = (
    <Link href="/" className="button plain">
      {t("notes.review")}
    </Link>
  );
  return (
    <Banner tone="warning" actions={review} onDismiss={() => setDismissed(ids)}>
      {t("notes.banner")}
    </Banner>
  );
}

export function UnsentNotes(): ReactNode {
  const { t } = useTranslation();
  const notes = useRefused();
  if (notes.length === 0) return null;
  return (
    <section className="warning-card card" aria-labelledby="unsent-notes-title">
      <h2 id="unsent-notes-title">{t("notes.unsentTitle")}</h2>
      <p className="hint">{t("notes.unsentBody")}</p>
      <ul>
        {notes.map((note) => (
          <UnsentNote key={note.id} note={note} />
        ))}
      </ul>
    </section>
  );
}

function UnsentNote({ note }: { note: OutboxNote }): ReactNode {
  const { t } = useTranslation();
  const { recorder } = useSession();
  const [discarding, setDiscarding] = useState(false);
  const copy = useMutation({
    mutationFn: () => copyText(Promise.resolve(note.text)),
    onSuccess: () => toast(t("notes.copied")),
  });
  const problem = EXPLAINED.find((code) => code === note.problem) ?? "other";
  return (
    <li className="unsent-item">
      <p className="note-text">{note.text || t("notes.bookmark")}</p>
      <p className="hint">
        {note.title || t("common.untitled")} · {clock(note.atMs)} · {t(`unsent.${problem}`)}
      </p>
      <div className="button-row">
        {note.text && (
          <Button icon={Copy} onClick={() => copy.mutate()}>
            {t("notes.copy")}
          </Button>
        )}
        <Button icon={Trash2} onClick={() => setDiscarding(true)}>
          {t("common.discard")}
        </Button>
      </div>
      <ErrorText error={copy.error} />
      {discarding && (
        <ConfirmDialog
          title={t("notes.deleteTitle")}
          description={t("notes.deleteBody")}
          confirm={t("common.discard")}
          tone="danger"
          action={() => recorder.discardNote(note.id)}
          onClose={() => setDiscarding(false)}
        />
      )}
    </li>
  );
}
