/**
 * The workspace that the lists, search, new recordings and imports are in. Each tab has its own,
 * and a new tab starts in the one that was chosen last.
 */

import { useQuery } from "@tanstack/react-query";
import { useLayoutEffect } from "react";
import type { WorkspaceSettings } from "../api/types.ts";
import { load, save } from "../offline/storage.ts";
import { useSession } from "../session/context.tsx";
import { useMe } from "../session/use-me.ts";
import { createSignal, useSignal } from "../ui/signal.ts";
import { recheckWorkspaces, refreshWorkspaces } from "./api.ts";

const REFRESH_MS = 10_000;

const chosenId = createSignal(load("workspace", "sessionStorage") ?? load("workspace"));

export function chooseWorkspace(id: string | undefined): void {
  save("workspace", id);
  save("workspace", id, "sessionStorage");
  chosenId.set(id);
}

/** For a page that belongs to a workspace, once it knows which. */
export function useFollowWorkspace(id: string | undefined): void {
  const { user } = useSession();
  const isKnown = useWorkspaces().some((workspace) => workspace.id === id);
  useLayoutEffect(() => {
    if (!id) return;
    chooseWorkspace(id);
    // The person may have joined it in another tab.
    if (!isKnown) recheckWorkspaces(user.id);
  }, [id, isKnown, user.id]);
}

/** Has a reload stay in this workspace, whichever another tab has chosen by then. */
export function useKeepInTab(id: string): void {
  useLayoutEffect(() => save("workspace", id, "sessionStorage"), [id]);
}

export function useWorkspaces(): WorkspaceSettings[] {
  return useMe().workspaces;
}

/** Undefined for a person who is in none. */
export function useChosenWorkspace(): WorkspaceSettings | undefined {
  const workspaces = useWorkspaces();
  const id = useSignal(chosenId);
  return workspaces.find((workspace) => workspace.id === id) ?? workspaces[0];
}

/** For a page that must notice a removal, or a change that an owner made. */
export function useFreshWorkspaces({ enabled = true } = {}): void {
  const { user } = useSession();
  useQuery({
    queryKey: ["workspaces", user.id, "all"],
    queryFn: () => refreshWorkspaces(user.id),
    refetchInterval: REFRESH_MS,
    enabled,
  });
}

/** The language that a new meeting starts with. */
export function defaultLanguage(workspace: WorkspaceSettings | undefined): string {
  return workspace?.language ?? "auto";
}
