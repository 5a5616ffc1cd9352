// The arm from above and its plunger from the side, eased between the server's frames.

import { set, show, svg, write } from "./dom.js";
import { at, token } from "./shapes.js";

const SIDE_VIEW = [-70, 8];
const ROD_MM = 28;

const link = (length, width) =>
  svg("path", { class: "link", d: `M0 0H${length}`, "stroke-width": width });
const joint = (r) => svg("circle", { class: "joint", r });

function sideView(size) {
  const [mouth, floor, ring] = [size.mouth, size.floor, -size.ring - size.thickness];
  const rod = { x: -size.plunger, width: 2 * size.plunger, height: ROD_MM, rx: 1 };
  const plunger = svg("rect", { class: "plunger", ...rod });
  const slab = { x: -size.token, y: -size.thickness, width: 2 * size.token, rx: 1.5 };
  const carried = svg("rect", { class: "face", ...slab, height: size.thickness });
  const funnel = `M-24 ${-size.depth}H${-mouth}L${-floor} 0H${floor}L${mouth} ${-size.depth}H24`;
  const wall = { y: ring - 14, width: size.head - size.plunger - 1, height: 14, rx: 1 };
  const caption = svg("text", { class: "caption", y: 8 });
  const picture = svg(
    "g",
    { class: "side", ...at(SIDE_VIEW) },
    svg("rect", { class: "inset", x: -26, y: -60, width: 52, height: 74, rx: 4 }),
    svg("path", { class: "funnel", d: funnel }),
    svg("rect", { class: "ring", x: -size.head, ...wall }),
    svg("rect", { class: "ring", x: size.plunger + 1, ...wall }),
    plunger,
    carried,
    caption,
  );
  function place(lift, held) {
    const tip = -lift - size.thickness + size.dish;
    set(plunger, { y: tip - ROD_MM });
    set(carried, at([0, -Math.min(lift, size.ring)]));
    show(carried, held);
    write(caption, `lift ${lift.toFixed(0)} mm`);
  }
  return { picture, place };
}

// `lagMs` is how long the drawing takes to close most of a gap.
export function drawArm(size, lagMs) {
  const [upperMm, foreMm] = size.links;
  const held = token("O", size);
  const head = svg(
    "g",
    at([foreMm, 0]),
    held,
    svg("circle", { class: "head", r: size.head - 1 }),
    svg("circle", { class: "plunger", r: size.plunger * 0.6 }),
  );
  const forearm = svg("g", {}, link(foreMm - size.head + 1, 11), head);
  const upper = svg("g", { id: "arm" }, link(upperMm, 15), forearm);
  upper.append(svg("g", at([upperMm, 0]), joint(9), joint(2.5)), joint(11), joint(3));
  const side = sideView(size);
  let drawn = null, wanted = null, holding = false, then = null;

  function frame(now) {
    const share = 1 - Math.exp(-Math.max(now - then, 0) / lagMs);
    drawn = drawn.map((value, n) => value + (wanted[n] - value) * share);
    const [shoulder, elbow, lift] = drawn;
    set(upper, { transform: `rotate(${180 - shoulder})` });
    set(forearm, { transform: `translate(${upperMm} 0) rotate(${-elbow})` });
    show(held, holding);
    side.place(Math.max(lift, 0), holding);
    const moving = drawn.some((value, n) => Math.abs(wanted[n] - value) > 0.02);
    then = moving ? now : null;
    if (moving) requestAnimationFrame(frame);
  }

  function moveTo(pose, held) {
    for (const part of [upper, side.picture]) show(part, pose);
    if (!pose) return;
    [wanted, holding] = [pose, held];
    drawn ??= pose;
    if (then !== null) return;
    then = performance.now();
    requestAnimationFrame(frame);
  }

  return { picture: svg("g", { class: "arm" }, side.picture, upper), moveTo };
}
