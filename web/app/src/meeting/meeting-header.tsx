import {
  CalendarDays,
  ChevronLeft,
  Ellipsis,
  FolderInput,
  Pencil,
  Share2,
  Tag,
  Trash2,
  UserRoundCheck,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Row } from "../api/types.ts";
import { ExportMenu } from "../exporting/export-menu.tsx";
import { ShareDialog } from "../sharing/share-dialog.tsx";
import { MeetingTags } from "../tags/meeting-tags.tsx";
import { TagsDialog } from "../tags/tags-dialog.tsx";
import { date, duration } from "../text/format.ts";
import { credits } from "../transfer/credits.ts";
import { HandOverDialog } from "../transfer/hand-over-dialog.tsx";
import { MoveDialog } from "../transfer/move-dialog.tsx";
import { Facts } from "../ui/facts.tsx";
import { Menu } from "../ui/menu.tsx";
import { unclearAudio } from "../unclear/rows.ts";
import { useWorkspaces } from "../workspace/chosen-workspace.ts";
import { DateDialog } from "./date-dialog.tsx";
import { DeleteDialog } from "./delete-dialog.tsx";
import { heldText, isUndated } from "./held.ts";
import { RenameDialog } from "./rename-dialog.tsx";
import { useMayEdit } from "./use-may-edit.ts";
import { hasTimeline, isInProgress, type MeetingView } from "./view.ts";

export function MeetingHeader({
  view,
  rows,
}: {
  view: MeetingView;
  rows: readonly Row[];
}): ReactNode {
  const { t, i18n } = useTranslation();
  const workspace = useWorkspaces().find(({ id }) => id === view.server?.workspace_id);
  const mayEdit = useMayEdit(view);
  const ended =
    !isInProgress(view.status) && hasTimeline(view) && view.server?.import?.stage !== "decoding";
  const until = view.server?.audio_until;
  let audio: string = t("meeting.audioKept");
  if (view.server?.import?.transcript) audio = t("import.textOnly");
  else if (view.server?.audio === "deleted") audio = t("meeting.audioDeleted");
  else if (until && !view.server?.audio_whole) audio = t("retention.partKept");
  else if (until) audio = t("player.keptUntil", { date: date(until, i18n.language) });
  else if (unclearAudio(view.server, rows)) audio = t("unclear.onlyKept");
  const facts = [
    isUndated(view.server)
      ? t("meeting.importedOn", { date: date(view.held.held_at, i18n.language) })
      : heldText(view.held, i18n.language),
    ended && duration(view.durationMs, i18n.language),
    ...credits(view.server, t),
    view.status === "done" && audio,
    view.private && t("sharing.private"),
    view.onlyHere && t("list.onlyHere"),
  ];
  return (
    <div className="page-header meeting-header">
      <Link href="/" className="button quiet icon-only" aria-label={t("common.allMeetings")}>
        <ChevronLeft aria-hidden />
      </Link>
      <div>
        <h1 title={view.title}>{view.title || t("common.untitled")}</h1>
        <Facts facts={facts} />
        {view.server && (
          <MeetingTags meeting={view.server} editable={mayEdit && !hasControls(view)} />
        )}
      </div>
      {ended && view.status !== "ending" && <ExportMenu id={view.id} rows={rows} />}
      {(view.owned || workspace?.role === "owner") && <Actions view={view} />}
    </div>
  );
}

/** The recording controls need the room, so the button for tags is in the menu meanwhile. */
function hasControls(view: MeetingView): boolean {
  return view.owned && isInProgress(view.status);
}

type DialogName = "rename" | "redate" | "tag" | "share" | "move" | "handOver" | "delete";

function Actions({ view }: { view: MeetingView }): ReactNode {
  const { t } = useTranslation();
  const [open, setOpen] = useState<DialogName | null>(null);
  const canMove = useWorkspaces().length > 1 && view.owned && view.server;
  const isArriving = view.waiting || view.server?.lease || view.status === "importing";

  const rename = { label: t("meeting.rename"), icon: Pencil, run: () => setOpen("rename") };
  const redate = { label: t("meeting.redate"), icon: CalendarDays, run: () => setOpen("redate") };
  const tag = { label: t("tags.edit"), icon: Tag, run: () => setOpen("tag") };
  const share = { label: t("sharing.open"), icon: Share2, run: () => setOpen("share") };
  const move = { label: t("move.open"), icon: FolderInput, run: () => setOpen("move") };
  const hand = { label: t("handOver.open"), icon: UserRoundCheck, run: () => setOpen("handOver") };
  const actions = [
    ...(view.owned && view.server ? [rename, redate] : []),
    ...(hasControls(view) && view.server ? [tag] : []),
    ...(view.server ? [share] : []),
    ...(canMove ? [move] : []),
    ...(view.owned && view.server && !isArriving ? [hand] : []),
    { label: t("meeting.delete"), icon: Trash2, danger: true, run: () => setOpen("delete") },
  ];
  return (
    <>
      <Menu label={t("meeting.actions")} icon={Ellipsis} actions={actions} />
      {open === "rename" && <RenameDialog view={view} onClose={() => setOpen(null)} />}
      {open === "redate" && <DateDialog view={view} onClose={() => setOpen(null)} />}
      {open === "tag" && view.server && (
        <TagsDialog meeting={view.server} onClose={() => setOpen(null)} />
      )}
      {open === "share" && view.server && (
        <ShareDialog meeting={view.server} onClose={() => setOpen(null)} />
      )}
      {open === "move" && view.server && (
        <MoveDialog meeting={view.server} onClose={() => setOpen(null)} />
      )}
      {open === "handOver" && view.server && (
        <HandOverDialog meeting={view.server} onClose={() => setOpen(null)} />
      )}
      {open === "delete" && <DeleteDialog view={view} onClose={() => setOpen(null)} />}
    </>
  );
}
