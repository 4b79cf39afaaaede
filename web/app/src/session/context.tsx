import type { Durations, RecorderState } from "@ieum/recorder";
import { replaceEqualDeep } from "@tanstack/react-query";
import {
  createContext,
  type ReactNode,
  use,
  useEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import type { Me } from "../api/types.ts";
import { openSession, type Session } from "./session.ts";

const SessionContext = createContext<Session | null>(null);

interface Props {
  user: Me;
  durations: Durations;
  children: ReactNode;
}

/** Holds the recorder above the pages, so that moving between them does not stop it. */
export function SessionProvider({ user, durations, children }: Props): ReactNode {
  const [settings, setSettings] = useState({ user, durations });
  const [session, setSession] = useState<Session | null>(null);

  useEffect(() => {
    const opened = openSession(settings.user, settings.durations);
    setSession(opened);
    return opened.close;
  }, [settings]);

  // The first durations may be a saved copy. New ones need a new recorder, so they wait until
  // nothing is recording and no audio is only in memory.
  const state = session?.recorder.getState();
  if (settings.durations !== durations && state?.phase === "idle" && !state.reducedProtection) {
    setSettings({ user, durations });
  }

  return session && <SessionContext value={session}>{children}</SessionContext>;
}

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("Only pages behind the login have a session");
  return session;
}

/** The recorder's state moves four times a second. This renders only when the selection does. */
export function useRecorderState<T>(select: (state: RecorderState) => T): T {
  const { recorder } = useSession();
  const selected = useRef<T>(undefined);
  return useSyncExternalStore(recorder.subscribe, () => {
    selected.current = replaceEqualDeep(selected.current, select(recorder.getState()));
    return selected.current;
  });
}
