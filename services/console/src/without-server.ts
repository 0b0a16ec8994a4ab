// What the command needs to run routes in its own process.
export { allRoutes } from "./routes/index.ts";
export { theOperator } from "./routes/operator.ts";
export type { Served, Surroundings } from "./routes/route.ts";
