import { clockText, freshCanvas, make, short } from "./common.js";
import { map } from "./map.js";
import { heatMap, image } from "./pictures.js";
import { curves, raster } from "./plots.js";
import { transcript } from "./transcript.js";
import { drawWiring } from "./wiring.js";

const byId = (id) => document.getElementById(id);
const run = JSON.parse(byId("run").textContent);

// In the order of the page. Each fills its stage, and returns the function that draws it.
const kinds = { map, transcript, image, heat_map: heatMap, raster, curves };

/** What the views see of the timeline. */
const page = {
  time: 0,
  get window() {
    const span = Math.min(Number(byId("span").value), end) || 1;
    const start = Math.max(0, Math.min(this.time - 0.7 * span, end - span));
    return [start, start + span];
  },
  seek(time) {
    this.time = Math.max(0, Math.min(end, time));
    this.redraw();
  },
  redraw() {
    byId("time").value = this.time;
    byId("clock").textContent = `${clockText(this.time)} / ${clockText(end)}`;
    for (const draw of drawers) draw();
  },
};

// A sweep that starts at the run's last moment still gets its time.
const end = Math.max(
  run.duration,
  ...run.views.map(({ axis, frames }) =>
    axis ? 0 : frames.at(-1)[0] + (frames.at(-1)[1].sweep ?? 0),
  ),
);

function showHeading() {
  const passed = run.passed && !run.failure;
  document.title = `${run.title} · Attune`;
  byId("title").textContent = run.title;
  byId("about").textContent = run.about;
  byId("facts").textContent = [`Seed ${run.seed}`, ...run.set, `Attune ${run.version}`].join(" · ");
  Object.assign(byId("verdict"), {
    className: passed ? "met" : "",
    textContent: passed ? "Passed" : "Failed",
  });
  Object.assign(byId("failure"), { hidden: !run.failure, textContent: run.failure });
  for (const { name, help, value, expected, met } of run.scores) {
    const verdict = make(
      "div",
      { className: met ? "met" : "unmet" },
      expected && `${met ? "✓" : "✗"} ${expected}`,
    );
    byId("metrics").append(
      make(
        "div",
        { className: "card", title: help },
        make("span", { className: "quiet" }, name),
        make("b", {}, short(value)),
        verdict,
      ),
    );
  }
}

/** Maps and transcripts with one title share a card, and so do the pictures of one component. */
function groupIntoCards() {
  const cards = new Map();
  for (const view of run.views) {
    const shared = { map: view.title, transcript: view.title, image: view.owner }[view.kind];
    const key = shared === undefined ? view : `${view.kind} ${shared}`;
    cards.set(key, [...(cards.get(key) ?? []), view]);
  }
  return [...cards.values()];
}

/** By kind, except that a component's later plots, and those off the timeline, go last. */
function inPageOrder(cards) {
  const order = Object.keys(kinds);
  const rank = ([view]) => {
    const first = run.views.find(({ kind, owner }) => kind === view.kind && owner === view.owner);
    const isDetail = view.kind === "curves" && (view.axis || view !== first);
    return isDetail ? order.length : order.indexOf(view.kind);
  };
  return cards.toSorted((a, b) => rank(a) - rank(b));
}

function showCard(views) {
  const { kind, title } = views[0];
  const owners = [...new Set(views.map(({ owner }) => owner))].join(", ");
  const note = views.some(({ thinned }) => thinned) ? `${owners} · thinned to fit` : owners;
  const stage = make("div", { className: "stage" });
  const heading = make(
    "h2",
    { title: note },
    title,
    make("span", { className: "quiet" }, ` ${note}`),
  );
  byId("views").append(make("section", { className: `card view ${kind}` }, heading, stage));
  return kinds[kind](views, stage, page);
}

/** A tick above the slider for each line of a transcript. */
function markEvents() {
  const { pen, width, height } = freshCanvas(byId("marks"));
  pen.globalAlpha = 0.5;
  for (const { kind, frames } of run.views) {
    if (kind === "transcript")
      for (const [time] of frames) pen.fillRect((time / end) * width, 0, 1, height);
  }
}

function setUpTimeline() {
  const offer = (id, choices, label, chosen) => {
    byId(id).append(
      ...choices.map((value) =>
        make("option", { value, selected: value === chosen }, label(value)),
      ),
    );
  };
  const speeds = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100];
  offer(
    "speed",
    speeds,
    (speed) => `${speed}×`,
    Math.min(3, speeds.findLast((speed) => speed <= end / 8) ?? speeds[0]),
  );
  const spans = [...[1, 3, 10, 30, 120].filter((span) => span < end), Infinity];
  const isDense = run.views.some(({ kind }) => kind === "raster");
  offer(
    "span",
    spans,
    (span) => (span === Infinity ? "whole run" : `${span} s`),
    isDense && end > 15 ? 10 : Infinity,
  );
  byId("span").onchange = () => page.redraw();
  byId("timeline").hidden = end === 0 || run.views.every(({ axis }) => axis);
  Object.assign(byId("time"), {
    max: end,
    oninput: (event) => page.seek(Number(event.target.value)),
  });

  let playing = null;
  const toggle = () => {
    if (playing === null && page.time >= end) page.time = 0;
    cancelAnimationFrame(playing);
    playing = playing === null ? requestAnimationFrame((now) => advance(now, now)) : null;
    byId("play").textContent = playing === null ? "Play" : "Pause";
  };
  const advance = (before, now) => {
    page.seek(page.time + (Math.min(now - before, 200) / 1000) * Number(byId("speed").value));
    if (page.time >= end) toggle();
    else playing = requestAnimationFrame((next) => advance(now, next));
  };
  byId("play").onclick = toggle;
  document.onkeydown = (event) => {
    if (event.key !== " " || event.target.closest("button, select, summary")) return;
    event.preventDefault();
    toggle();
  };
}

showHeading();
setUpTimeline();
const drawers = [markEvents, ...inPageOrder(groupIntoCards()).map(showCard)];
drawWiring(byId("wiring"), run.wiring);
window.onresize = () => page.redraw();
// "#t=12.5" opens it at that moment.
page.seek(Number(new URLSearchParams(location.hash.slice(1)).get("t") ?? end) || 0);
