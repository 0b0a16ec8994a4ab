import type { Token } from "markdown-it";
import { createElement, Fragment, type ReactNode } from "react";
import { CodeBlock } from "./code-block.tsx";
import styles from "./markdown.module.css";

const TASK = /^\[([ x])\] /i;

function attribute(token: Token, name: string): string | undefined {
  return token.attrGet(name)?.toString();
}

/** Children are passed one by one, since their position is their identity. */
function joined(children: ReactNode[]): ReactNode {
  return createElement(Fragment, null, ...children);
}

export function toElements(tokens: Token[], isInLink = false): ReactNode {
  const top: ReactNode[] = [];
  const open: { token: Token; children: ReactNode[] }[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      open.push({ token, children: [] });
      continue;
    }
    const closed = token.nesting === -1 ? open.pop() : undefined;
    const element = closed
      ? container(closed.token, joined(closed.children))
      : leaf(token, isInLink || open.some((each) => each.token.tag === "a"), open.at(-2)?.token.tag === "li");
    (open.at(-1)?.children ?? top).push(element);
  }
  return joined(top);
}

function link(href: string | undefined, children: ReactNode): ReactNode {
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

function container(token: Token, children: ReactNode): ReactNode {
  if (token.hidden) return children;
  switch (token.type) {
    case "link_open":
      return link(attribute(token, "href"), children);
    // All of one level, so that they cannot disorder the page's outline.
    case "heading_open":
      return <h2 data-size={token.tag}>{children}</h2>;
    case "ordered_list_open":
      return <ol start={Number(attribute(token, "start") ?? 1)}>{children}</ol>;
    case "table_open":
      return (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
        <div className={styles.table} tabIndex={0}>
          <table>{children}</table>
        </div>
      );
    default:
      return createElement(token.tag, { "data-align": attribute(token, "style")?.split(":")[1] }, children);
  }
}

function leaf(token: Token, isInLink: boolean, isInItem: boolean): ReactNode {
  switch (token.type) {
    case "inline": {
      const [first] = token.children ?? [];
      if (isInItem && first?.type === "text") {
        first.content = first.content.replace(TASK, (_, mark) => (mark === " " ? "☐ " : "☑ "));
      }
      return toElements(token.children ?? []);
    }
    case "fence":
    case "code_block":
      return <CodeBlock code={token.content.replace(/\n$/, "")} language={token.info.trim().split(/\s/)[0]} />;
    case "code_inline":
      return <code>{token.content}</code>;
    // Loading it would tell its host whatever the address holds.
    case "image":
      return isInLink ? token.content : link(attribute(token, "src"), token.content || attribute(token, "src"));
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    default:
      return token.content;
  }
}
