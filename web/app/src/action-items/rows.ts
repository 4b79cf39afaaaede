import type { ActionItem } from "../api/types.ts";

export function keyOf({ meeting_id, revision, index }: ActionItem): string {
  return `${meeting_id} ${revision} ${index}`;
}

/**
 * The server's list, and in their places the actions that were `ticked` here, which it leaves out.
 * One from minutes that have since changed is no longer the same action, and goes.
 */
export function withTicked(
  listed: readonly ActionItem[],
  ticked: readonly ActionItem[],
): ActionItem[] {
  const revisions = new Map(listed.map((action) => [action.meeting_id, action.revision]));
  const current = ticked.filter((it) => (revisions.get(it.meeting_id) ?? 0) <= it.revision);
  const byKey = new Map([...current, ...listed].map((action) => [keyOf(action), action]));
  return [...byKey.values()].sort(inOrder);
}

/** As the server orders them. */
function inOrder(a: ActionItem, b: ActionItem): number {
  const compare = (x: string, y: string): number => Number(x > y) - Number(x < y);
  return (
    compare(a.due_date ?? "never", b.due_date ?? "never") ||
    b.held_at - a.held_at ||
    compare(a.meeting_id, b.meeting_id) ||
    a.index - b.index
  );
}
