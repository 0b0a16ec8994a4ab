import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { call } from "../lib/api.ts";
import { roleNames } from "../lib/common-words.ts";
import { words } from "../lib/language.ts";
import { isAtLeast, useMe } from "../lib/me.ts";
import { IconButton } from "../ui/button.tsx";
import { Brand } from "./brand.tsx";
import styles from "./frame.module.css";
import { isWithin, PAGES, type PageEntry } from "./pages.ts";
import { Preferences } from "./preferences.tsx";

const text = words({
  pages: ["Pages", "页面"],
  admin: ["Admin", "管理"],
  logOut: ["Log out", "退出登录"],
});

/** Loading the page anew leaves nothing of this person in memory. */
function logOut(): void {
  void call("POST /api/logout").finally(() => location.assign("/"));
}

export function Navigation({ onChoose }: { onChoose?: () => void }): ReactNode {
  const me = useMe();
  const [path] = useLocation();
  const { own = [], admin = [] } = Object.groupBy(
    PAGES.filter(({ access }) => isAtLeast(me, access)),
    (page) => (page.path.startsWith("/admin/") ? "admin" : "own"),
  );
  const linkTo = (page: PageEntry): ReactNode => (
    <Link key={page.path} href={page.path} aria-current={isWithin(path, page) ? "page" : undefined} onClick={onChoose}>
      <page.icon aria-hidden />
      {page.title}
    </Link>
  );
  return (
    <nav className={styles.navigation} aria-label={text.pages}>
      <Brand />
      <div className={styles.links}>
        {own.map(linkTo)}
        {admin.length > 0 && <span>{text.admin}</span>}
        {admin.map(linkTo)}
      </div>
      <div className={styles.me}>
        <p>
          <strong>{me.name}</strong>
          {roleNames[me.role]}
        </p>
        <Preferences />
        <IconButton icon={LogOut} label={text.logOut} onClick={logOut} />
      </div>
    </nav>
  );
}
