import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./command.js";

export const galleryFile = (name) => join(root, "gallery", name);
export const { boards } = JSON.parse(readFileSync(galleryFile("gallery.json"), "utf8"));
