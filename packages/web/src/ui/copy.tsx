import copy from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { common } from "../lib/common-words.ts";
import { IconButton } from "./button.tsx";
import styles from "./copy.module.css";

const SHOWN_MS = 1500;

export function CopyButton({ text }: { text: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  async function copyText(): Promise<void> {
    // The clipboard's own API is missing over plain HTTP, as on a board at home.
    setCopied(await copy(text));
    setTimeout(() => setCopied(false), SHOWN_MS);
  }
  return (
    <IconButton icon={isCopied ? Check : Copy} label={isCopied ? common.copied : common.copy} onClick={copyText} />
  );
}

/** A link, a token or some config, to be pasted elsewhere. */
export function Snippet({ text }: { text: string }): ReactNode {
  return (
    <div className={styles.snippet}>
      <pre>{text}</pre>
      <CopyButton text={text} />
    </div>
  );
}
