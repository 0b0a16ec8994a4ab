import type { ReactNode } from "react";
import styles from "./frame.module.css";
import logo from "./logo.svg";

export function Brand(): ReactNode {
  return (
    <span className={styles.brand}>
      <img src={logo} alt="" width={26} height={26} />
      picofleet
    </span>
  );
}
