import {
  ApiError,
  type Arguments,
  accepted,
  type InputOf,
  type OutputOf,
  type Route,
  requestFor,
} from "@picofleet/api/calls";
import {
  keepPreviousData,
  QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { common } from "./common-words.ts";

const DEADLINE_MS = 120_000;
const UPLOAD_DEADLINE_MS = 900_000;

export const queries = new QueryClient({
  defaultOptions: {
    // A box at home is reachable while the browser says that it is offline.
    queries: { networkMode: "always", retry: (failures, error) => failures < 2 && !isRefusal(error) },
    mutations: { networkMode: "always" },
  },
});

function isRefusal(error: Error): boolean {
  return error instanceof ApiError && error.status < 500;
}

export function isLoggedOut(error: Error | null): boolean {
  return error instanceof ApiError && error.status === 401;
}

async function send<R extends Route>(route: R, input: object | undefined, file?: Blob): Promise<OutputOf<R>> {
  const { path, method, headers, body } = requestFor(route, input, file !== undefined);
  const signal = AbortSignal.timeout(file ? UPLOAD_DEADLINE_MS : DEADLINE_MS);
  if (file) headers["content-type"] = "application/octet-stream";
  const response = await fetch(path, { method, headers, body: file ?? body, signal }).catch((cause: unknown) => {
    throw new Error(common.unreachable, { cause });
  });
  if (response.status === 401 && route !== "GET /api/me") void queries.invalidateQueries({ queryKey: ["GET /api/me"] });
  return (await accepted(response)).json();
}

export function call<R extends Route>(route: R, ...[input]: Arguments<R>): Promise<OutputOf<R>> {
  return send(route, input);
}

export function upload<R extends Route>(route: R, input: InputOf<R>, file: Blob): Promise<OutputOf<R>> {
  return send(route, input, file);
}

/** For a link, an image or an event stream. */
export function urlOf<R extends Route>(route: R, ...[input]: Arguments<R>): string {
  return requestFor(route, input).path;
}

interface Reading {
  enabled?: boolean;
  /** Reads again this often while the page is visible. */
  everyMs?: number;
  /** Shows the last answer while another input loads, as for a search. */
  keep?: boolean;
}

export function useApi<R extends Route>(
  route: R,
  input: InputOf<R>,
  { enabled, everyMs, keep }: Reading = {},
): UseQueryResult<OutputOf<R>> {
  return useQuery({
    queryKey: [route, input],
    queryFn: () => send(route, input),
    enabled,
    refetchInterval: everyMs,
    ...(keep && { placeholderData: keepPreviousData }),
  });
}

type ItemOf<R extends Route> = OutputOf<R> extends { items: (infer Item)[] } ? Item : never;

export interface Pages<Item> {
  data: Item[] | undefined;
  error: Error | null;
  refetch(): unknown;
  /** Absent on the last page. */
  more: (() => unknown) | undefined;
  isFetchingMore: boolean;
}

/** For a listing that is declared with `paging` and `pageOf`. */
export function usePages<R extends Route>(
  route: R,
  input: InputOf<R>,
  { enabled, everyMs }: Reading = {},
): Pages<ItemOf<R>> {
  const query = useInfiniteQuery({
    queryKey: [route, input, "pages"],
    queryFn: async ({ pageParam: cursor }) =>
      (await send(route, { ...input, cursor })) as { items: ItemOf<R>[]; next?: string },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    enabled,
    refetchInterval: everyMs,
    placeholderData: keepPreviousData,
  });
  return {
    data: query.data?.pages.flatMap(({ items }) => items),
    error: query.error,
    refetch: query.refetch,
    more: query.hasNextPage ? () => query.fetchNextPage() : undefined,
    isFetchingMore: query.isFetchingNextPage,
  };
}

/** A change. Whatever the page shows is read again before it counts as done. */
export function useAction<R extends Route>(
  route: R,
  onDone?: (output: OutputOf<R>) => void,
): UseMutationResult<OutputOf<R>, Error, InputOf<R>> {
  return useMutation({
    mutationFn: (input) => send(route, input),
    async onSuccess(output) {
      await queries.invalidateQueries();
      onDone?.(output);
    },
  });
}
