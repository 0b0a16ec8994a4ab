// The web app with live reload, in front of the API of a gateway that is running.
import react from "@vitejs/plugin-react";
import { createServer } from "vite";

const [target = "http://127.0.0.1:18800"] = process.argv.slice(2);

const server = await createServer({
  root: import.meta.dirname,
  configFile: false,
  plugins: [react()],
  // The Host header stays as it is, so the console takes the page for its own.
  server: { host: "127.0.0.1", proxy: { "^/(api|v1)/": { target } } },
});
await server.listen();
server.printUrls();
console.log(`The API is that of ${target}. Start it with ./run. A login there counts here too.`);
