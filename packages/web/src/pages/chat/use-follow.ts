import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from "react";

const NEAR_END_PX = 40;

interface Following {
  scroller: RefObject<HTMLDivElement | null>;
  isAtEnd: boolean;
  goToEnd(): void;
}

/** Keeps the end in view until the person scrolls away. When `firstId` changes, what they are reading stays in place. */
export function useFollow(firstId: number | undefined): Following {
  const scroller = useRef<HTMLDivElement>(null);
  const place = useRef({ follows: true, top: 0, height: 0 });
  const [isAtEnd, setAtEnd] = useState(true);

  const goToEnd = useCallback(() => {
    const element = scroller.current;
    if (!element) return;
    element.scrollTop = element.scrollHeight;
    place.current = { follows: true, top: element.scrollTop, height: element.scrollHeight };
    setAtEnd(true);
  }, []);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild) return;
    const note = (): void => {
      const { scrollTop: top, scrollHeight: height, clientHeight } = element;
      // Content that grows also leaves the end behind, but only a person scrolls up.
      const follows = height - top - clientHeight < NEAR_END_PX || (place.current.follows && top >= place.current.top);
      place.current = { follows, top, height };
      setAtEnd(follows);
    };
    const sizes = new ResizeObserver(() => {
      note();
      if (place.current.follows) goToEnd();
    });
    sizes.observe(element);
    sizes.observe(element.firstElementChild);
    element.addEventListener("scroll", note);
    return () => {
      sizes.disconnect();
      element.removeEventListener("scroll", note);
    };
  }, [goToEnd]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: it is for when messages come or go at the top
  useLayoutEffect(() => {
    const { follows, top, height } = place.current;
    if (follows) goToEnd();
    else scroller.current?.scrollTo(0, top + scroller.current.scrollHeight - height);
  }, [firstId, goToEnd]);

  return { scroller, isAtEnd, goToEnd };
}
