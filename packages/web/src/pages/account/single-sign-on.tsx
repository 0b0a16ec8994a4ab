import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Card } from "../../ui/page.tsx";
import { Problem } from "../../ui/states.tsx";
import { useProvider } from "../login/use-provider.ts";

const text = words({
  title: ["Single sign-on", "单点登录"],
  attached: [(label: string) => `You can log in with ${label}.`, (label: string) => `你可以使用 ${label} 登录。`],
  offer: [
    (label: string) => `Attach your ${label} account, and you need no link to log in.`,
    (label: string) => `绑定 ${label} 账号后，无需链接即可登录。`,
  ],
  attach: [(label: string) => `Attach ${label}`, (label: string) => `绑定 ${label}`],
  detach: ["Detach", "解除绑定"],
  after: [
    "That account will no longer log in as you. Your browsers stay logged in.",
    "该账号将无法再以你的身份登录。已登录的浏览器不受影响。",
  ],
});

export function SingleSignOn({ label, isAttached }: { label: string; isAttached: boolean }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const provider = useProvider("POST /api/me/oidc");
  const detach = useAction("DELETE /api/me/oidc", () => setAsking(false));
  const button = isAttached ? (
    <Button onClick={() => setAsking(true)}>{text.detach}</Button>
  ) : (
    <Button icon={KeyRound} busy={provider.isPending} onClick={() => provider.mutate()}>
      {text.attach(label)}
    </Button>
  );
  return (
    <Card title={text.title} intro={isAttached ? text.attached(label) : text.offer(label)} actions={button}>
      <Problem error={provider.error} />
      {isAsking && (
        <FormDialog
          title={label}
          verb={text.detach}
          danger
          action={detach}
          onSubmit={() => detach.mutate({})}
          onClose={() => setAsking(false)}
        >
          <p>{text.after}</p>
        </FormDialog>
      )}
    </Card>
  );
}
