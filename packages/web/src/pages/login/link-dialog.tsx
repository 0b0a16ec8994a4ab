import type { ReactNode } from "react";
import { words } from "../../lib/language.ts";
import { Snippet } from "../../ui/copy.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { QrCode } from "../../ui/qr-code.tsx";
import { Notice } from "../../ui/states.tsx";
import styles from "./login.module.css";

const text = words({
  code: ["The link as a QR code", "链接的二维码"],
  onlyHere: [
    "This address opens only on this machine. For other devices, an owner has to set console.host and console.public_url.",
    "此地址只能在本机打开。如需在其他设备上使用，请所有者设置 console.host 和 console.public_url。",
  ],
});

interface LinkDialogProps {
  title: string;
  url: string;
  onClose(): void;
  children: ReactNode;
}

/** Shows a one-time link that has just been made. */
export function LinkDialog({ url, children, ...dialog }: LinkDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <p>{children}</p>
      <div className={styles.centered}>
        <QrCode text={url} label={text.code} />
      </div>
      <Snippet text={url} />
      {isLoopback(url) && <Notice tone="warn">{text.onlyHere}</Notice>}
    </Dialog>
  );
}

function isLoopback(url: string): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);
}
