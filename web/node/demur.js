#!/usr/bin/env node
// The `demur` command.
import { existsSync } from "node:fs";
import { builtCore, runCommand } from "./command.js";
import { exitOnceWritten, processEffects } from "./process.js";

if (!existsSync(builtCore)) {
  console.error("demur: it is not built yet. Run `npm run build`.");
  process.exit(2);
}

const start = {
  arguments: process.argv.slice(2),
  is_terminal: process.stderr.isTTY,
  prints_to_screen: process.stdout.isTTY,
  columns: process.stderr.columns || undefined,
};
await exitOnceWritten(await runCommand(start, processEffects));
