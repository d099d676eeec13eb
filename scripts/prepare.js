// npm runs this for `npm pack` and for an install from git, which need the build. It also does for `npx demur`
// and `npm install` within the checkout, which do not.
import { spawnSync } from "node:child_process";
import { isAbsolute, relative } from "node:path";
import { root } from "./shell.js";

const fromRoot = relative(root, process.env.INIT_CWD ?? root);
const isWithin = !fromRoot.startsWith("..") && !isAbsolute(fromRoot);
if (["pack", "publish"].includes(process.env.npm_command ?? "") || !isWithin) {
  // Standard output is npm's, for the tarball's name.
  process.exit(
    spawnSync(process.execPath, ["scripts/build.js"], { cwd: root, stdio: ["ignore", 2, 2] }).status ?? 1,
  );
}
