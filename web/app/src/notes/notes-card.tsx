import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Citation, type Cite } from "../minutes/citation.tsx";
import type { NoteLine } from "./note-lines.ts";

/** Lists the notes and bookmarks, as links into a transcript that may be hours long. */
export function NotesCard({ notes, onCite }: { notes: NoteLine[]; onCite: Cite }): ReactNode {
  const { t } = useTranslation();
  if (notes.length === 0) return null;
  return (
    <section className="notes-card card" aria-labelledby="notes-title">
      <h2 id="notes-title">{t("notes.title")}</h2>
      <ul>
        {notes.map((note) => (
          <li key={note.id}>
            <Citation line={note} onCite={onCite} />
            {note.text ? <p>{note.text}</p> : <p className="muted">{t("notes.bookmark")}</p>}
          </li>
        ))}
      </ul>
    </section>
  );
}
