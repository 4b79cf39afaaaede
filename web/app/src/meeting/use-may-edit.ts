import { useWorkspaces } from "../workspace/chosen-workspace.ts";
import type { MeetingView } from "./view.ts";

/** Whether the user may correct its rows, name its speakers and edit its minutes. */
export function useMayEdit({ owned, server }: MeetingView): boolean {
  const workspace = useWorkspaces().find(({ id }) => id === server?.workspace_id);
  return owned || workspace?.members_edit === true;
}
