import { FileText, Image } from "lucide-react";
import { type ReactNode, useState } from "react";
import { urlOf } from "../../lib/api.ts";
import { formatBytes } from "../../lib/format.ts";
import styles from "./message.module.css";
import type { ChatFile } from "./use-outbox.ts";

export function FileIcon({ file }: { file: ChatFile }): ReactNode {
  return file.imageType ? <Image aria-hidden /> : <FileText aria-hidden />;
}

function FileLink({ file }: { file: ChatFile }): ReactNode {
  const [isBroken, setBroken] = useState(false);
  const url = urlOf("GET /api/chat/files/:id", { id: file.id });
  return file.imageType && !isBroken ? (
    <a href={url} target="_blank" rel="noopener">
      <img src={url} alt={file.name} loading="lazy" onError={() => setBroken(true)} />
    </a>
  ) : (
    <a className={styles.file} href={url} download={file.name}>
      <FileIcon file={file} />
      <span>{file.name}</span>
      <small>{formatBytes(file.bytes)}</small>
    </a>
  );
}

export function Files({ files = [] }: { files: ChatFile[] | undefined }): ReactNode {
  if (files.length === 0) return null;
  return (
    <div className={styles.files}>
      {files.map((file) => (
        <FileLink key={file.id} file={file} />
      ))}
    </div>
  );
}
