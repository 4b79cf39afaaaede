/** The workspace that the list, search, new recordings and imports are in. */

import { useQuery } from "@tanstack/react-query";
import type { WorkspaceSettings } from "../api/types.ts";
import { load, save } from "../offline/storage.ts";
import { useSession } from "../session/context.tsx";
import { useMe } from "../session/use-me.ts";
import { createSignal, useSignal } from "../ui/signal.ts";
import { refreshWorkspaces } from "./api.ts";

const REFRESH_MS = 10_000;

const chosenId = createSignal(load("workspace"));

export function chooseWorkspace(id: string | undefined): void {
  save("workspace", id);
  chosenId.set(id);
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
export function useFreshWorkspaces(): void {
  const { user } = useSession();
  useQuery({
    queryKey: ["workspaces", user.id, "all"],
    queryFn: () => refreshWorkspaces(user.id),
    refetchInterval: REFRESH_MS,
  });
}

/** The language that a new meeting starts with. */
export function defaultLanguage(workspace: WorkspaceSettings | undefined): string {
  return workspace?.language ?? "auto";
}
