import { getChannelFields, getQrLogin, listProviders, startQrLogin, testChannel, testModel } from "@picofleet/api";
import { type Route, route } from "./route.ts";

export function setupRoutes(): Route[] {
  return [
    route(listProviders, async (input, { live }) => (await live().settings()).providers(input)),
    route(getChannelFields, async (input, { live }) => (await live().settings()).channelFields(input)),
    route(testModel, async (input, { live }) => (await live().settings()).testModel(input)),
    route(testChannel, async (input, { live }) => (await live().settings()).testChannel(input)),
    route(startQrLogin, async (input, { live, caller }) => (await live().settings()).startQrLogin(input, caller.id)),
    route(getQrLogin, async (input, { live }) => (await live().settings()).qrLogin(input)),
  ];
}
