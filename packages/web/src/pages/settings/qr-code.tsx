import type { ReactNode } from "react";
import { encode } from "uqr";
import styles from "./settings.module.css";

/** Black on white in either theme, since not every phone reads the inverse. */
export function QrCode({ link, label }: { link: string; label: string }): ReactNode {
  const { data, size } = encode(link, { border: 3 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      className={styles.qr}
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={label}
      shapeRendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join("")} fill="#000" />
    </svg>
  );
}
