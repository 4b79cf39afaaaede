import { Tag } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Meeting } from "../api/types.ts";
import { listAddress } from "../list/filter.ts";
import { Button } from "../ui/button.tsx";
import { TagsDialog } from "./tags-dialog.tsx";

/** Each leads to the list of the meetings that have it. */
export function MeetingTags({
  meeting,
  editable,
}: {
  meeting: Meeting;
  editable: boolean;
}): ReactNode {
  const { t } = useTranslation();
  const [editing, setEditing] = useState(false);
  const hasTags = meeting.tags.length > 0;
  return (
    <>
      <div className="meeting-tags">
        {meeting.tags.map((tag) => (
          <Link key={tag} href={listAddress({ tag })} className="tag">
            {tag}
          </Link>
        ))}
        {editable && (
          <Button
            tone="quiet"
            icon={Tag}
            aria-label={hasTags ? t("tags.edit") : undefined}
            onClick={() => setEditing(true)}
          >
            {!hasTags && t("tags.add")}
          </Button>
        )}
      </div>
      {editing && <TagsDialog meeting={meeting} onClose={() => setEditing(false)} />}
    </>
  );
}
