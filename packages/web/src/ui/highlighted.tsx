import { common, createLowlight } from "lowlight";
import { createElement, Fragment, type ReactNode } from "react";

const highlighter = createLowlight(common);

type Piece = ReturnType<typeof highlighter.highlight>["children"][number];

function toElement(piece: Piece): ReactNode {
  if (piece.type !== "element") return "value" in piece ? piece.value : undefined;
  const [kind] = piece.properties.className as string[];
  return createElement("span", { "data-kind": kind?.replace("hljs-", "") }, ...piece.children.map(toElement));
}

export default function Highlighted({ code, language }: { code: string; language: string }): ReactNode {
  if (!highlighter.registered(language)) return code;
  return createElement(Fragment, null, ...highlighter.highlight(language, code).children.map(toElement));
}
