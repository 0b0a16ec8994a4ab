import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { Redirect, useLocation } from "wouter";
import { isLoggedOut, useApi } from "../lib/api.ts";
import { words } from "../lib/language.ts";
import { isAtLeast, MeContext, useMe } from "../lib/me.ts";
import { Alone, Page } from "../ui/page.tsx";
import { Empty, Loading, Problem } from "../ui/states.tsx";
import { Frame } from "./frame.tsx";
import { type LoadPage, OnDemand } from "./on-demand.tsx";
import { isWithin, PAGES } from "./pages.ts";

const loadLogin: LoadPage = () => import("../pages/login/page.tsx");
const loadSetup: LoadPage = () => import("../pages/setup/page.tsx");

const text = words({
  missing: ["Page not found", "页面不存在"],
  nothing: ["There is nothing at this address", "此地址没有内容"],
  why: ["It may be mistyped, or need another role than yours.", "地址可能有误，或需要其他角色。"],
  broken: ["This page cannot be shown", "无法显示此页面"],
});

export function App(): ReactNode {
  const [path] = useLocation();
  const me = useApi("GET /api/me", {});
  if (path === "/login" || isLoggedOut(me.error)) return <OnDemand load={loadLogin} />;
  if (!me.data) return <Alone>{me.error ? <Problem error={me.error} retry={me.refetch} /> : <Loading />}</Alone>;
  return (
    <MeContext value={me.data}>
      <Frame>
        <ErrorBoundary resetKeys={[path]} fallbackRender={({ error }) => <Broken error={error as Error} />}>
          <CurrentPage path={path} />
        </ErrorBoundary>
      </Frame>
    </MeContext>
  );
}

function CurrentPage({ path }: { path: string }): ReactNode {
  const me = useMe();
  if (path === "/") return me.role === "owner" ? <OwnersStart /> : <Redirect to="/chat" replace />;
  if (path === "/setup" && me.role === "owner") return <OnDemand load={loadSetup} fallback={<Loading />} />;
  const page = PAGES.find((each) => isWithin(path, each) && isAtLeast(me, each.access));
  if (page) return <OnDemand load={page.load} fallback={<Loading />} />;
  return (
    <Page title={text.missing}>
      <Empty icon={Compass} title={text.nothing}>
        {text.why}
      </Empty>
    </Page>
  );
}

function OwnersStart(): ReactNode {
  const { data, isPending } = useApi("GET /api/restart", {});
  return isPending ? <Loading /> : <Redirect to={data?.hasModel === false ? "/setup" : "/chat"} replace />;
}

/** After an upgrade, a page that was not loaded yet is gone from the server, and only a reload helps. */
function Broken({ error }: { error: Error }): ReactNode {
  return (
    <Page title={text.broken}>
      <Problem error={error} retry={() => location.reload()} />
    </Page>
  );
}
