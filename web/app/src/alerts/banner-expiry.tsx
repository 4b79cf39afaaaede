import { useEffect, useEffectEvent, useState } from "react";
import { useMeeting } from "../meeting/use-meeting.ts";
import { isInProgress, type MeetingStatus } from "../meeting/view.ts";

/** A banner stays at least this long, even if out of date: it says why the microphone went off. */
const TIME_TO_READ_MS = 15_000;

interface Props {
  meetingId: string;
  /** Further states of the meeting in which the banner is no longer needed. */
  alsoWhen?: readonly MeetingStatus[];
  onExpire(): void;
}

/** Takes a banner about a meeting away once that meeting has ended, or is gone. */
export function BannerExpiry({ meetingId, alsoWhen = [], onExpire }: Props): null {
  const { view, missing } = useMeeting(meetingId, { inBackground: true });
  const status = view?.status;
  const isOver = missing || (status && (!isInProgress(status) || alsoWhen.includes(status)));
  const [shownAt] = useState(() => performance.now());
  const expire = useEffectEvent(onExpire);
  useEffect(() => {
    if (!isOver) return;
    const timer = setTimeout(expire, shownAt + TIME_TO_READ_MS - performance.now());
    return () => clearTimeout(timer);
  }, [isOver, shownAt]);
  return null;
}
