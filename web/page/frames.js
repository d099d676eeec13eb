// Decides when to draw. The document scrolls as any other does; the canvas covers what is in view and a
// margin, and moves only when the view nears its edge. Nothing is drawn unless something has changed.
import { sendFile } from "./drop.js";
import { offerFolder } from "./local-models.js";
import { createMirror } from "./mirror.js";
import { isDark, onThemeChange } from "./theme.js";

/**
 * @typedef {object} Frame
 * @property {number} height
 * @property {boolean} animating
 * @property {boolean} drawn
 * @property {boolean} presenting
 * @property {boolean} embedded
 * @property {string} title
 * @property {string} reveal
 * @property {Record<string, string>} colours
 */

const OVERSCAN = 320;
// The canvas starts on a multiple of this, which is a whole number of device pixels at every usual zoom.
const STEP = 40;
// Browsers refuse, or silently shrink, a canvas much larger than this.
const MOST_PIXELS = 8192;
// In presenter mode the page is laid out about this wide, and enlarged to fill the window.
const PRESENTED_WIDTH = 960;

/** @param {import("../core.js").Core["send"]} send */
export function createFrames(send) {
  const page = /** @type {HTMLElement} */ (document.getElementById("page"));
  const sheet = /** @type {HTMLElement} */ (document.getElementById("sheet"));
  const siteTitle = document.title;
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {string[][]} */
  const inputs = [];
  let requested = false;
  let firstFrameAt = 0;
  let strip = { top: 0, height: 0 };
  let documentHeight = 0;
  let isPresenting = false;
  let zoom = 1;

  const mirror = createMirror(/** @type {HTMLElement} */ (document.getElementById("mirror")), {
    input(id, value) {
      // Half of a surrogate pair is not text, and the core's JSON parser would refuse it.
      inputs.push([id, value.replace(/\p{Surrogate}/gu, "\uFFFD")]);
      request();
    },
    file: (id, file) => sendFile(send, id, file),
    folder: (id, files) => offerFolder(send, id, files),
    resized: request,
  });

  function request() {
    if (!requested) requestAnimationFrame(draw);
    requested = true;
  }

  /** @param {number} now */
  function draw(now) {
    requested = false;
    firstFrameAt ||= now;
    zoom = isPresenting ? Math.max(1.125, Math.floor((8 * innerWidth) / PRESENTED_WIDTH) / 8) : 1;
    const width = Math.max(Math.floor(page.clientWidth / zoom), 280);
    // Everything is measured before any style is set, or the browser would lay the page out twice.
    const heights = mirror.heights();
    const top = Math.max(0, Math.round((scrollY / zoom - OVERSCAN) / STEP) * STEP);
    Object.assign(sheet.style, { width: `${width}px`, transform: zoom === 1 ? "" : `scale(${zoom})` });
    const height = Math.ceil(innerHeight / zoom / STEP) * STEP + 2 * OVERSCAN;
    const scale = Math.min(devicePixelRatio * zoom, MOST_PIXELS / Math.max(width, height));
    strip = { top, height };
    const [across, down] = [Math.floor(width * scale), Math.floor(height * scale)];
    if (canvas.width !== across || canvas.height !== down)
      Object.assign(canvas, { width: across, height: down });
    Object.assign(canvas.style, {
      top: `${strip.top}px`,
      width: `${across / scale}px`,
      height: `${down / scale}px`,
    });
    send("frame", {
      ...strip,
      width,
      scale,
      dark: isDark(),
      reduced_motion: reducedMotion.matches,
      seconds: (now - firstFrameAt) / 1000,
      heights,
      inputs: inputs.splice(0),
    });
  }

  function followScroll() {
    const above = scrollY / zoom - strip.top;
    const below = strip.top + strip.height - (scrollY + innerHeight) / zoom;
    const nearTop = strip.top > 0 && above < OVERSCAN * 0.75;
    const nearBottom = strip.top + strip.height < documentHeight && below < OVERSCAN * 0.75;
    if (nearTop || nearBottom) request();
  }

  function followPixelRatio() {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, {
      once: true,
    });
    request();
  }

  /** @type {(frame: Frame, nodeLines: string[]) => void} */
  function present({ height, animating, drawn, presenting, embedded, title, reveal, colours }, nodeLines) {
    const { style } = document.documentElement;
    for (const [name, colour] of Object.entries(colours)) style.setProperty(`--${name}`, colour);
    style.colorScheme = isDark() ? "dark" : "light";
    page.classList.toggle("plain", !drawn);
    page.style.height = `${(documentHeight = height) * zoom}px`;
    document.title = title ? `${title} · Demur` : siteTitle;
    document.body.classList.toggle("embedded", embedded);
    mirror.update(nodeLines);
    if (reveal) mirror.reveal(reveal);
    if (animating || presenting !== isPresenting) request();
    isPresenting = presenting;
  }

  function start() {
    /** @type {(usable: boolean) => void} */
    const setGraphics = (usable) => {
      send("graphics", usable);
      request();
    };
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or the browser never restores it
      setGraphics(false);
    });
    canvas.addEventListener("webglcontextrestored", () => setGraphics(true));
    addEventListener("scroll", followScroll, { passive: true });
    addEventListener("resize", request);
    onThemeChange(request);
    reducedMotion.addEventListener("change", request);
    followPixelRatio();
    setGraphics(true);
  }

  /** @type {Record<string, import("../core.js").Effect>} */
  const effects = {
    present(about, bytes) {
      const [frame, ...nodeLines] = new TextDecoder().decode(bytes).split("\n");
      present({ ...about, ...JSON.parse(frame) }, nodeLines);
    },
    redraw: ({ ms }) => void (ms > 0 ? setTimeout(request, ms) : request()),
  };
  return { start, effects };
}
