import type { ReactNode } from "react";
import { useAction } from "../../lib/api.ts";
import { Dialog, FormDialog } from "../../ui/dialog.tsx";
import styles from "./read.module.css";
import { text } from "./words.ts";

export function ReadDialog({ id, onClose }: { id: number; onClose(): void }): ReactNode {
  const read = useAction("POST /api/outbox/read");
  if (!read.data) {
    return (
      <FormDialog
        title={text.readTitle}
        verb={text.read}
        action={read}
        onSubmit={() => read.mutate({ ids: [id] })}
        onClose={onClose}
      >
        <p>{text.readWarning}</p>
      </FormDialog>
    );
  }
  const [reply] = read.data.items;
  return (
    <Dialog title={text.reply} wide onClose={onClose}>
      {reply?.fileName && <code>{reply.fileName}</code>}
      {reply?.text && <p className={styles.reply}>{reply.text}</p>}
      <p className="muted">{reply ? reply.problem : text.gone}</p>
    </Dialog>
  );
}
