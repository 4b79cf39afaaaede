import { useQuery } from "@tanstack/react-query";
import type { Me } from "../api/types.ts";
import { userQuery } from "./api.ts";
import { useSession } from "./context.tsx";

/** The user as last heard of. The session's own copy does not follow changes. */
export function useMe(): Me {
  const { user } = useSession();
  return useQuery({ ...userQuery, enabled: false }).data ?? user;
}
