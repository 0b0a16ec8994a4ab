// npm runs this before `npm pack`, and in its own clone when it installs from git. It builds dist/ with nothing but
// npm and Node. It is JavaScript so that a Node too old for TypeScript can say so.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const root = process.cwd();
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

function run(program, args, env) {
  // Standard output belongs to `npm pack`, which prints the tarball's name there.
  const { status, error } = spawnSync(program, args, { env, stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error(error ? error.message : `picofleet could not be built: ${args.join(" ")} failed.`);
}

/** The workspace's `workspace:*` ranges and lock file are pnpm's, so npm fetches that. */
function installDependencies(folder) {
  // A global install passes these down, and they would make this one global too.
  const { npm_config_global, npm_config_location, npm_config_prefix, ...env } = process.env;
  const pnpm = process.arch === "arm" ? `pnpm@${manifest.config.pnpmOnArmv7}` : manifest.packageManager;
  const fetch = ["install", "--prefix", folder, "--no-audit", "--no-fund", "--loglevel=error", pnpm];
  run(process.execPath, [env.npm_execpath, ...fetch], env);
  // The filter follows no development dependency, which spares the test kit. The web app is one, so it is named.
  const filters = ["cli", "web"].flatMap((name) => ["--filter-prod", `@picofleet/${name}...`]);
  const install = ["install", "--frozen-lockfile", "--ignore-scripts", ...filters];
  run(join(folder, "node_modules/.bin/pnpm"), install, { ...env, CI: "true", pnpm_config_pm_on_fail: "ignore" });
}

function removeDependencies() {
  const members = ["packages", "services"].flatMap((parent) => readdirSync(parent).map((name) => join(parent, name)));
  for (const folder of [".", ...members]) rmSync(join(folder, "node_modules"), { recursive: true, force: true });
}

/**
 * To prepare a git clone, npm runs `npm install` in it, which inherits `--global` and so links the clone into the
 * global folder. The package would be unpacked through that link, and deleted with the clone.
 */
function undoLinkToClone() {
  const installed = join(process.env.npm_config_global_prefix || "", "lib/node_modules", manifest.name);
  const isClone = /[/]tmp[/]git-clone[^/]*$/.test(root);
  if (!isClone || !existsSync(installed) || realpathSync(installed) !== root) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

function prepare() {
  if (!process.allowedNodeEnvironmentFlags.has("--experimental-strip-types")) {
    throw new Error(`picofleet needs Node ${manifest.engines.node}, and this is ${process.version}. Install Node 24.`);
  }
  undoLinkToClone();
  const isFresh = !existsSync("node_modules/.pnpm");
  try {
    if (isFresh) installDependencies(join(root, "dist/pnpm"));
    run(process.execPath, ["--experimental-strip-types", "--no-warnings", "deploy/package/release.ts"], process.env);
  } finally {
    // Left there, this partial install would be taken for a developer's, and go stale at the next `git pull`.
    if (isFresh) removeDependencies();
  }
}

// `pnpm install` runs this script too, and so does the inner `npm install`, after which npm runs it again.
if ((process.env.npm_execpath || "").endsWith("npm-cli.js") && !process.env._PACOTE_NO_PREPARE_) {
  try {
    prepare();
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
