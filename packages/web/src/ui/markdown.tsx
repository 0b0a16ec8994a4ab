// Markdown from a model or a stranger. It becomes React elements, never HTML, and loads nothing.
import { memo, type ReactNode, useMemo, useState } from "react";
import { common } from "../lib/common-words.ts";
import { Button } from "./button.tsx";
import styles from "./markdown.module.css";
import { type Block, parseBlocks } from "./markdown-blocks.ts";
import { toElements } from "./markdown-elements.tsx";

/** A longer text is shown this much at a time, so that no single render holds up the page. */
const CHARACTERS_AT_ONCE = 30_000;

/** While a text grows, only its last block is drawn again. */
const BlockView = memo(
  ({ tokens }: Block): ReactNode => toElements(tokens),
  (before, after) => before.source === after.source,
);

export const Markdown = memo(({ text }: { text: string }): ReactNode => {
  const [limit, setLimit] = useState(CHARACTERS_AT_ONCE);
  const shown = text.slice(0, limit);
  const blocks = useMemo(() => parseBlocks(shown), [shown]);
  return (
    <div className={styles.markdown}>
      {blocks.map((block) => (
        <BlockView key={block.line} {...block} />
      ))}
      {text.length > limit && (
        <Button onClick={() => setLimit(limit + 2 * CHARACTERS_AT_ONCE)}>
          {common.more} ({Math.floor((100 * limit) / text.length)}%)
        </Button>
      )}
    </div>
  );
});
