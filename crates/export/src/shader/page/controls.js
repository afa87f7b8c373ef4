// The page's controls, and the loop that draws when something has changed.
const query = new URLSearchParams(location.search);
const find = (selector) => document.querySelector(selector);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const words = new Uint32Array(4 * VALUE_COUNT);
const floats = new Float32Array(words.buffer);
const scene = { view: 0, tiles: 1, slice: 0, time: material.time, playing: false, light: [-0.5, 0.6, 0.6] };
const resets = [];
let canvas = find("canvas");
let draw = null;
let isStale = false;
let isDrawing = false;

async function redraw() {
  isStale = true;
  if (isDrawing || !draw) return;
  isDrawing = true;
  document.body.ariaBusy = "true";
  let last = performance.now();
  while (draw && (isStale || scene.playing)) {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    if (scene.playing) setTime(scene.time + (now - last) / 1000);
    [last, isStale] = [now, false];
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, Math.round(side * devicePixelRatio)),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    // The tiles fill the shorter side, about the middle of the first.
    const pixel = scene.tiles / Math.min(width, height);
    floats.set([0.5 - (pixel * width) / 2, 0.5 - (pixel * height) / 2, scene.slice, pixel, ...scene.light, scene.time]);
    await draw?.(scene.view, words).catch((error) => fail(error.message));
  }
  isDrawing = false;
  document.body.ariaBusy = String(!draw && find("#problem").hidden);
}

function fail(message) {
  draw = null;
  document.body.ariaBusy = "false";
  Object.assign(find("#problem"), { hidden: false, textContent: `The material cannot be shown. ${message}` });
}

// A labelled control. `apply` takes its value, and may return the text to show beside it.
function row(section, name, help, input, initial, apply) {
  const shown = make("output");
  const label = make("label", { title: help });
  label.append(make("span", { textContent: name.replaceAll("_", " ") }), input, shown);
  find(section).append(label);
  const property = input.type === "checkbox" ? "checked" : "value";
  const update = (value) => {
    shown.value = apply(value) ?? "";
    redraw();
  };
  const set = (value) => {
    input[property] = value;
    update(value);
  };
  input.addEventListener("input", () => update(input[property]));
  resets.push(() => set(initial));
  return set;
}

function slider(section, name, help, [low, high], initial, apply) {
  const ends = { min: Math.min(low, initial), max: Math.max(high, initial) };
  return row(section, name, help, make("input", { type: "range", step: "any", ...ends }), initial, (value) => {
    apply(Number(value));
    return Number(Number(value).toPrecision(3));
  });
}

function colorControls({ name, help, default: color }, at) {
  const toSrgb = (linear) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
  const toLinear = (srgb) => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);
  const byte = (linear) => Math.round(255 * toSrgb(Math.max(linear, 0))).toString(16).padStart(2, "0");
  // A picker stops at white, so a brighter colour keeps its strength apart.
  const strength = Math.max(1, ...color.slice(0, 3));
  const initial = `#${color.slice(0, 3).map((part) => byte(part / strength)).join("")}`;
  row("#parameters", name, help, make("input", { type: "color" }), initial, (hex) => {
    const picked = [1, 3, 5].map((first) => strength * toLinear(parseInt(hex.slice(first, first + 2), 16) / 255));
    floats.set(hex === initial ? color.slice(0, 3) : picked, at);
  });
  floats[at + 3] = color[3];
  if (color[3] !== 1) slider("#parameters", `${name} alpha`, help, [0, 1], color[3], (alpha) => (floats[at + 3] = alpha));
}

function parameterControls(parameter, at) {
  const { name, help, type, default: initial } = parameter;
  if (type === "color") return colorControls(parameter, at);
  if (type === "seed") {
    const input = make("input", { type: "number", min: 0, max: 2 ** 32 - 1, step: 1 });
    return row("#parameters", name, help, input, initial, (seed) => void (words[at] = seed));
  }
  const parts = [initial].flat();
  const reach = Math.max(1, 2 * Math.max(...parts.map(Math.abs)));
  const range = parameter.soft ?? parameter.range ?? [parts.some((part) => part < 0) ? -reach : 0, reach];
  parts.forEach((part, axis) => {
    const title = type === "vector" ? `${name} ${"xyz"[axis]}` : name;
    slider("#parameters", title, help, range, part, (value) => (floats[at + axis] = value));
  });
}

let setTime = () => {};

function pictureControls() {
  const list = make("select");
  list.append(...material.views.map(({ name }) => make("option", { value: name, text: name.replace("_", " ") })));
  const numberOf = (wanted) => material.views.find(({ name }) => name === wanted)?.number;
  const first = numberOf(query.get("view")) === undefined ? material.view : query.get("view");
  row("#picture", "view", "Drag across the lit view to move the light.", list, first, (name) => {
    scene.view = numberOf(name);
  });
  slider("#picture", "tiles", "How much of the material is shown.", [0.25, 4], 1, (tiles) => (scene.tiles = tiles));
  if (material.space === "Solid") slider("#picture", "slice", "The z that is shown.", [-1, 1], 0, (z) => (scene.slice = z));
  if (!material.animated) return;
  const start = Number(query.get("time") ?? material.time) || 0;
  const set = slider("#picture", "time", "Seconds.", [0, material.period || 60], start, (time) => (scene.time = time));
  setTime = (time) => set(material.period ? time % material.period : time);
  const plays = !query.has("time") && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  row("#picture", "play", "", make("input", { type: "checkbox" }), plays, (on) => void (scene.playing = on));
}

function use(name, backend) {
  find("#status").textContent = name;
  draw = backend;
  redraw();
}

async function useWebGl(images) {
  draw = null;
  // When WebGPU takes the browser's link to the GPU down with it, that needs a moment to come back.
  for (let tries = 0; tries < 20; tries++) {
    // A canvas keeps the first kind of context that it is given.
    const fresh = canvas.cloneNode();
    const gl = fresh.getContext("webgl2", { antialias: false, depth: false, preserveDrawingBuffer: true });
    if (gl && !gl.isContextLost()) {
      canvas.replaceWith(fresh);
      canvas = fresh;
      canvas.addEventListener("webglcontextlost", () => useWebGl(images).catch((error) => fail(error.message)));
      return use("WebGL 2", webGl(gl, images));
    }
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  throw new Error("This browser offers neither WebGPU nor WebGL 2.");
}

async function start() {
  document.title = find("h1").textContent = material.title;
  find("#description").textContent = material.description;
  pictureControls();
  material.parameters.forEach((parameter, index) => parameterControls(parameter, 4 * (2 + index)));
  if (material.fixed.length) find("#parameters").append(make("p", { textContent: `Fixed: ${material.fixed.join(", ")}` }));
  const reset = () => resets.forEach((one) => one());
  find("#reset").addEventListener("click", reset);
  reset();

  const images = await Promise.all(material.textures.map(unpack));
  let lost = null;
  const onLoss = (message) => {
    console.warn(`WebGPU failed: ${message}`);
    lost ??= useWebGl(images).catch((error) => fail(error.message));
  };
  const gpu = query.has("webgl") ? null : await webGpu(canvas, images, onLoss).catch((error) => onLoss(error.message));
  if (gpu && !lost) use("WebGPU", (view, values) => gpu(view, values).catch((error) => onLoss(error.message)));
  else await (lost ?? useWebGl(images));
  find("main").addEventListener("pointermove", ({ buttons, offsetX, offsetY }) => {
    if (!buttons) return;
    scene.light = [(2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight, 0.5];
    redraw();
  });
  new ResizeObserver(redraw).observe(find("main"));
}

start().catch((error) => fail(error.message));
