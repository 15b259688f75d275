import { frameAt, freshCanvas, make, short } from "./common.js";

/** Decodes the PNG of whichever frame it is asked for. Until that is ready, it gives the last. */
export function decoder(page) {
  let [loading, ready] = [false, null];
  return (frame) => {
    if (ready?.frame !== frame && !loading) {
      loading = true;
      const image = make("img", { src: `data:image/png;base64,${frame.png}` });
      image.onload = () => {
        const { width, height } = image;
        const canvas = make("canvas", { width, height });
        const pen = canvas.getContext("2d", { willReadFrequently: true });
        pen.drawImage(image, 0, 0);
        const levels = pen.getImageData(0, 0, width, height).data.filter((_, i) => i % 4 === 0);
        [loading, ready] = [false, { frame, canvas, levels }];
        page.redraw();
      };
    }
    return ready;
  };
}

/** Paints a decoded grey picture, giving each level a colour [r, g, b, a]. */
export function recolour({ canvas, levels }, colourOf) {
  const table = new Uint32Array(
    new Uint8ClampedArray(Array.from({ length: 256 }, (_, level) => colourOf(level)).flat()).buffer,
  );
  const pixels = new ImageData(canvas.width, canvas.height);
  const words = new Uint32Array(pixels.data.buffer);
  for (let i = 0; i < words.length; i++) words[i] = table[levels[i]];
  canvas.getContext("2d").putImageData(pixels, 0, 0);
}

/** Dark blue through green to yellow, rising evenly in lightness. */
function heatColour(level) {
  const stops = [
    [34, 26, 84],
    [44, 104, 146],
    [44, 170, 130],
    [250, 230, 60],
  ];
  const place = (level / 256) * (stops.length - 1);
  const [from, to] = stops.slice(Math.floor(place));
  return [...from.map((part, i) => part + (to[i] - part) * (place % 1)), 255];
}

function pictureView(view, stage, page, draw) {
  const canvas = stage.appendChild(make("canvas"));
  const decode = decoder(page);
  return () => {
    const frame = view.frames[frameAt(view.frames, page.time)];
    const surface = freshCanvas(canvas);
    const picture = frame && decode(frame[1]);
    surface.pen.imageSmoothingEnabled = false;
    if (picture) draw(surface, picture);
    if (!frame) surface.pen.fillText(`From ${short(view.frames[0][0])} s`, 0, 14);
  };
}

function drawWhole({ pen, width, height }, { canvas }) {
  const scale = Math.min(width / canvas.width, height / canvas.height);
  const [across, up] = [canvas.width * scale, canvas.height * scale];
  pen.drawImage(canvas, (width - across) / 2, (height - up) / 2, across, up);
}

/** One above another. The card bears the title of the first. */
export function image(views, stage, page) {
  const stack = stage.appendChild(make("div", { className: "stack" }));
  const drawers = views.map((view, i) => {
    if (i > 0) stack.append(make("h2", {}, view.title));
    return pictureView(view, stack, page, drawWhole);
  });
  return () => {
    for (const draw of drawers) draw();
  };
}

export function heatMap([view], stage, page) {
  // Room for every row's label, within reason.
  const rowCount = view.frames.reduce((most, [, { rows }]) => Math.max(most, rows.length), 0);
  if (rowCount > 28) stage.parentNode.style.gridRow = "span 2";
  else if (rowCount > 11) stage.style.minHeight = `${11 * rowCount + 45}px`;
  return pictureView(view, stage, page, ({ pen, width, height }, picture) => {
    const { rows, columns, range } = picture.frame;
    const room = (labels) =>
      Math.min(
        110,
        6 + labels.reduce((widest, text) => Math.max(widest, pen.measureText(text).width), 0),
      );
    const [left, bottom] = [room(rows), room(columns)];
    const [across, up] = [width - left - 46, height - bottom];
    recolour(picture, heatColour);
    pen.drawImage(picture.canvas, left, 0, across, up);

    // As many labels as fit, along a side of this length.
    const label = (labels, length, place) => {
      const every = Math.ceil((11 * labels.length) / length);
      labels.forEach((text, i) => {
        if (i % every === 0) place(text, ((i + 0.5) * length) / labels.length + 4);
      });
    };
    pen.textAlign = "right";
    label(rows, up, (text, at) => pen.fillText(text, left - 4, at, left - 4));
    pen.save();
    pen.rotate(-Math.PI / 2);
    label(columns, across, (text, at) => pen.fillText(text, -up - 4, left + at, bottom - 4));
    pen.restore();

    pen.textAlign = "left";
    pen.fillText(short(range[1]), width - 30, 10, 30);
    pen.fillText(short(range[0]), width - 30, up, 30);
    for (let y = 0; y < up; y++) {
      pen.fillStyle = `rgb(${heatColour(255 * (1 - y / up)).slice(0, 3)})`;
      pen.fillRect(width - 41, y, 8, 1.5);
    }
  });
}
