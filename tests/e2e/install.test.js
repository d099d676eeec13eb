// The package's tarball, installed with no network.
import { join } from "node:path";
import { test } from "node:test";
import { root } from "./support/command.js";
import { checkInstall, npm } from "./support/install.js";

// The `prepare` script would rebuild dist/ under the other tests. Some versions of npm run it despite
// --ignore-scripts, so they get a shell that does nothing. full/install-git.test.js covers that script.
const WITHOUT_SCRIPTS = ["--ignore-scripts", "--script-shell=true"];

const pack = (folder) =>
  join(
    folder,
    npm(root, "pack", ...WITHOUT_SCRIPTS, "--pack-destination", folder)
      .trim()
      .split("\n")
      .at(-1),
  );

test("the tarball runs a job, the library and the page with only Node", (t) =>
  checkInstall(t, pack, "--offline", "--omit=optional"));
