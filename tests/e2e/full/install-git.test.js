// An install from a git URL, which builds the last commit afresh in a clone of its own.
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../support/command.js";
import { checkInstall } from "../support/install.js";

test("an install from a git URL runs a job, the library and the page with only Node", (t) =>
  checkInstall(t, () => `git+${pathToFileURL(root)}`, "--prefer-offline"));
