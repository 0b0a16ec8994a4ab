import { lazy, memo, type ReactNode, Suspense } from "react";
import { ErrorBoundary } from "react-error-boundary";
import styles from "./code-block.module.css";
import { CopyButton } from "./copy.tsx";

const Highlighted = lazy(() => import("./highlighted.tsx"));

/** Grammars can take quadratic time, so long code and long lines stay plain. */
const MAX_HIGHLIGHTED = 12_000;
const LONG_LINE = /^.{1000}/m;

export const CodeBlock = memo(({ code, language = "" }: { code: string; language?: string }): ReactNode => {
  const isHighlighted = language !== "" && code.length <= MAX_HIGHLIGHTED && !LONG_LINE.test(code);
  return (
    <div className={styles.block}>
      <div>
        <span>{language}</span>
        <CopyButton text={code} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
      <pre tabIndex={0}>
        {isHighlighted ? (
          <ErrorBoundary fallback={code}>
            <Suspense fallback={code}>
              <Highlighted code={code} language={language} />
            </Suspense>
          </ErrorBoundary>
        ) : (
          code
        )}
      </pre>
    </div>
  );
});
