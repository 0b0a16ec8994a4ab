import { type ReactNode, useEffect, useRef } from "react";
import { useLocation } from "wouter";
import { useAction } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Brand } from "../../shell/brand.tsx";
import { Alone, useTitle } from "../../ui/page.tsx";
import { Problem } from "../../ui/states.tsx";

const text = words({
  title: ["Log in", "登录"],
  how: ["Open the link that you were given.", "请打开你收到的登录链接。"],
});

export default function LoginPage(): ReactNode {
  useTitle(text.title);
  const [, navigate] = useLocation();
  const { mutate, error } = useAction("POST /api/login", () => navigate("/", { replace: true }));
  const code = useRef(location.hash.slice(1));
  useEffect(() => {
    if (code.current) mutate({ code: code.current });
    code.current = "";
  }, [mutate]);
  return (
    <Alone>
      <Brand />
      <h1>{text.title}</h1>
      <p>{text.how}</p>
      <Problem error={error} />
    </Alone>
  );
}
