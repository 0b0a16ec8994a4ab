import type { ChatView } from "@picofleet/api";
import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { call } from "../../lib/api.ts";
import type { ChatStore } from "./chat-store.ts";

interface Command {
  command: "stop" | "topic" | "expert";
  text?: string;
  /** A refusal is a reply like any other, so only the chat's state tells whether it worked. */
  hasWorked?(after: ChatView): boolean;
}

/** Runs a chat command in the topic that is shown. It gives the topic that the chat is then in. */
export function useCommand(store: ChatStore): UseMutationResult<string, Error, Command> {
  return useMutation({
    async mutationFn({ command, text, hasWorked }) {
      const done = await call("POST /api/chat/commands", { topic: store.snapshot().view?.topic, command, text });
      await store.refresh();
      const { view } = store.snapshot();
      if (view && hasWorked?.(view) === false) throw new Error(done.reply.split("\n")[0]?.replaceAll("`", '"'));
      return done.topic;
    },
  });
}
