import { frameAt, freshCanvas, make, nthColour, short, themeColour } from "./common.js";

const margin = { left: 44, right: 10, top: 6, bottom: 20 };

function ticks(low, high, count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
  const first = Math.ceil(low / step);
  const length = Math.min(20, Math.floor(high / step + 1e-9) - first + 1);
  return Array.from({ length }, (_, i) => (first + i) * step);
}

/** Draws the axes, leaves the pen clipped to the plot, and returns the two scales. */
function drawAxes(canvas, [x0, x1], [y0, y1], page, onTimeline) {
  const { pen, width, height } = freshCanvas(canvas);
  const [across, up] = [width - margin.left - margin.right, height - margin.top - margin.bottom];
  const x = (value) => margin.left + (across * (value - x0)) / (x1 - x0);
  const y = (value) => margin.top + (up * (y1 - value)) / (y1 - y0);
  pen.textAlign = "center";
  for (const tick of ticks(x0, x1, across / 70)) pen.fillText(short(tick), x(tick), height - 5);
  pen.textAlign = "right";
  for (const tick of ticks(y0, y1, up / 36)) {
    pen.fillStyle = themeColour("quiet");
    pen.fillText(short(tick), margin.left - 6, y(tick) + 4);
    pen.fillStyle = themeColour("line");
    pen.fillRect(margin.left, y(tick), across, 1);
  }
  pen.beginPath();
  pen.rect(margin.left, 0, across + 1, margin.top + up + 2);
  pen.clip();
  if (onTimeline) {
    pen.fillStyle = themeColour("ink");
    pen.fillRect(x(page.time) - 0.5, margin.top, 1, up);
    canvas.onclick = (event) =>
      page.seek(x0 + ((event.offsetX - margin.left) / across) * (x1 - x0));
  }
  return { pen, x, y };
}

const widened = (low, high) =>
  high - low > 1e-12 * Math.abs(high) ? [low, high] : [low - 1, low + 1];

const framesWithin = (frames, [from, to]) =>
  frames.slice(Math.max(0, frameAt(frames, from)), frameAt(frames, to) + 2);

/** With more lines than this, a legend is no help, and those that stand out are named in place. */
const mostInLegend = 10;

function namePeaks({ pen, x, y }, names, shown, bar) {
  pen.textAlign = "center";
  names.forEach((name, line) => {
    const heights = shown.map(([, frame]) => frame[line] ?? -Infinity);
    const peak = heights.reduce((best, height, i) => (height > heights[best] ? i : best), 0);
    pen.fillStyle = nthColour(line);
    if (heights[peak] > bar) pen.fillText(name, x(shown[peak][0]), y(heights[peak]) - 4);
  });
}

/** Most steps are no longer than this. */
function usualStep(frames) {
  const steps = frames.slice(1).map(([at], i) => at - frames[i][0]);
  return steps.sort((a, b) => a - b)[Math.floor(0.8 * steps.length)] || Infinity;
}

export function curves([view], stage, page) {
  const canvas = stage.appendChild(make("canvas"));
  const names = view.lines ?? view.frames[0][1].map((_, i) => `${i + 1}`);
  const readings = names.map(() => make("span", { className: "quiet" }));
  const key = (name, i) =>
    make("span", {}, make("i", { style: `background:${nthColour(i)}` }), name, readings[i]);
  const isCrowded = names.length > mostInLegend;
  stage.after(make("div", { className: "legend" }, ...(isCrowded ? [] : names.map(key))));
  if (view.axis)
    stage.nextSibling.append(make("span", { className: "quiet" }, `against ${view.axis}`));

  const values = view.frames.flatMap(([, frame]) => frame).filter((value) => value !== null);
  const [low, high] = values.length
    ? [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))]
    : [0, 1];
  const range = widened(low - 0.04 * (high - low), high + (isCrowded ? 0.12 : 0.04) * (high - low));
  // Of several frames at one moment, only the last stood for any time.
  const frames = view.frames.filter(([at], i) => view.frames[i + 1]?.[0] !== at);
  const step = usualStep(frames);
  // Rare readings hold until the next. Between frequent ones, a long silence is a gap.
  const holds = !view.axis && !view.thinned && step > 2;
  const longest = holds || view.axis ? Infinity : 6 * step;

  return () => {
    const span = view.axis ? widened(view.frames[0][0], view.frames.at(-1)[0]) : page.window;
    const axes = drawAxes(canvas, span, range, page, !view.axis);
    const { pen, x, y } = axes;
    const shown = framesWithin(frames, span);
    const present = view.axis ? view.frames.at(-1) : view.frames[frameAt(view.frames, page.time)];
    pen.lineWidth = 1.5;
    pen.lineJoin = "round";
    names.forEach((_, line) => {
      pen.strokeStyle = pen.fillStyle = nthColour(line);
      pen.beginPath();
      let last = null;
      for (const [at, frame] of shown) {
        const value = frame[line] ?? null;
        const isJoined = last !== null && at - last.at <= longest;
        if (isJoined && holds) pen.lineTo(x(at), y(last.value));
        if (value !== null) pen[isJoined ? "lineTo" : "moveTo"](x(at), y(value));
        if (value !== null && view.frames.length < 40) pen.fillRect(x(at) - 2, y(value) - 2, 4, 4);
        last = value === null ? null : { at, value };
      }
      pen.stroke();
      const reading = (page.time - present?.[0] <= longest ? present[1][line] : null) ?? null;
      readings[line].textContent = reading === null ? "" : ` ${Number(reading.toPrecision(3))}`;
    });
    if (isCrowded) namePeaks(axes, names, shown, (low + high) / 2);
  };
}

export function raster([view], stage, page) {
  const canvas = stage.appendChild(make("canvas"));
  const neurons = view.frames.flatMap(([, fired]) => fired).reduce((a, b) => Math.max(a, b), 0) + 1;
  return () => {
    const { pen, x, y } = drawAxes(canvas, page.window, [0, neurons], page, true);
    const height = Math.max(1, y(0) - y(1));
    pen.fillStyle = themeColour("accent");
    for (const [at, fired] of framesWithin(view.frames, page.window)) {
      for (const neuron of fired) pen.fillRect(x(at), y(neuron + 1), 1, height);
    }
  };
}
