import { Menu } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { words } from "../lib/language.ts";
import { IconButton } from "../ui/button.tsx";
import { Brand } from "./brand.tsx";
import styles from "./frame.module.css";
import { Navigation } from "./navigation.tsx";

const text = words({
  skip: ["Skip to the content", "跳到正文"],
  menu: ["Menu", "菜单"],
});

/** The navigation is beside the page, or on a narrow screen in a drawer. */
export function Frame({ children }: { children: ReactNode }): ReactNode {
  const drawer = useRef<HTMLDialogElement>(null);
  return (
    <div className={styles.frame}>
      <a className={styles.skip} href="#content">
        {text.skip}
      </a>
      <div className={styles.sidebar}>
        <Navigation />
      </div>
      <header className={styles.bar}>
        <IconButton icon={Menu} label={text.menu} onClick={() => drawer.current?.showModal()} />
        <Brand />
      </header>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes it too */}
      <dialog
        ref={drawer}
        className={styles.drawer}
        aria-label={text.menu}
        onClick={({ target, currentTarget }) => target === currentTarget && currentTarget.close()}
      >
        <Navigation onChoose={() => drawer.current?.close()} />
      </dialog>
      <main id="content" className={styles.content} tabIndex={-1}>
        {children}
      </main>
    </div>
  );
}
