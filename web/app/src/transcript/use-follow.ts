import { type RefObject, useEffect, useRef, useState } from "react";

const NEAR_END_PX = 40;

export interface Follow {
  contentRef: RefObject<HTMLDivElement | null>;
  /** For an empty element after the content. */
  endRef: RefObject<HTMLDivElement | null>;
  following: boolean;
  follow(): void;
}

/** Keeps the end of growing content in view, from when the reader is there until they scroll up. */
export function useFollow(active: boolean): Follow {
  const contentRef = useRef<HTMLDivElement>(null);
  const endRef = useRef<HTMLDivElement>(null);
  const [following, setFollowing] = useState(true);
  // State would lag by a render, in which new text could pull the reader back down.
  const followingRef = useRef(true);

  useEffect(() => {
    const content = contentRef.current;
    if (!active || !content) return;

    // Which element scrolls depends on the window's width.
    let lastTop = 0;
    function onScroll({ target }: Event): void {
      if (!(target instanceof Element) || !target.contains(content)) return;
      const atEnd = target.scrollHeight - target.scrollTop - target.clientHeight < NEAR_END_PX;
      if (atEnd || target.scrollTop < lastTop) {
        followingRef.current = atEnd;
        setFollowing(atEnd);
      }
      lastTop = target.scrollTop;
    }
    document.addEventListener("scroll", onScroll, { capture: true, passive: true });

    const observer = new ResizeObserver(() => {
      const correcting = content.querySelector("textarea:focus") !== null;
      if (followingRef.current && !correcting) endRef.current?.scrollIntoView({ block: "end" });
    });
    observer.observe(content);
    // A banner that appears takes its room from the page.
    observer.observe(content.closest("main") ?? content);

    return () => {
      document.removeEventListener("scroll", onScroll, { capture: true });
      observer.disconnect();
    };
  }, [active]);

  function follow(): void {
    followingRef.current = true;
    setFollowing(true);
    endRef.current?.scrollIntoView({ block: "end" });
  }

  return { contentRef, endRef, following, follow };
}
