import type { ReactNode } from "react";
import { useRoute } from "wouter";
import { Conversation } from "./conversation.tsx";
import { ConversationList } from "./list.tsx";

export default function ConversationsPage(): ReactNode {
  const [, params] = useRoute("/conversations/:id");
  return params ? <Conversation key={params.id} id={params.id} /> : <ConversationList />;
}
