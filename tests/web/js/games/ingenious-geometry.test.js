import assert from "node:assert/strict";
import { test } from "node:test";
import { loadGame } from "./load-game.js";

const g = await loadGame("ingenious", "model/geometry.js", "board/camera.js");
const DIRECTIONS = [0, 1, 2, 3, 4, 5];

test("the boards have 91, 127 and 169 cells, listed in reading order", () => {
  assert.deepEqual(
    [5, 6, 7].map((radius) => g.cellsWithin(radius).length),
    [91, 127, 169],
  );
  assert.deepEqual(g.cellsWithin(1), ["h7", "i7", "g8", "h8", "i8", "g9", "h9"]);
});

test("neighbours run clockwise from the east, one cell's width away", () => {
  const neighbours = DIRECTIONS.map((direction) => g.neighbour("h8", direction));
  assert.deepEqual(neighbours, ["i8", "h9", "g9", "g8", "h7", "i7"]);
  for (const cell of neighbours) {
    assert.ok(Math.abs(g.distance(g.centre(cell), g.centre("h8")) - g.CELL_WIDTH) < 1e-9);
  }
});

test("the direction to any cell in line is the one that leads there", () => {
  for (const direction of DIRECTIONS) {
    for (const steps of [1, 4]) {
      assert.equal(g.directionTo("g10", g.neighbour("g10", direction, steps)), direction);
    }
  }
});

test("a direction wraps round in both senses", () => {
  assert.deepEqual([g.rotateDirection(5, 2), g.rotateDirection(0, -1)], [1, 5]);
});

test("the nearest cell is found only within reach", () => {
  assert.equal(g.nearest(["h8", "i8"], { x: 1, y: 0 }, 1.5), "i8");
  assert.equal(g.nearest(["h8", "i8"], { x: 0, y: 3 }, 1.5), null);
});

test("stepping across two rows stays in the column", () => {
  for (const cell of ["h8", "h7", "e10"]) {
    for (const rows of [1, -1]) {
      const [next] = g.cellsAcross(g.cellsAcross(cell, rows)[0], rows);
      assert.equal(g.centre(next).x, g.centre(cell).x);
    }
  }
});

/** A camera on a board of 20 by 20 units, in a box of 600 by 600 pixels. */
function attachedCamera() {
  const box = { x: 0, y: 0, width: 600, height: 600 };
  const shown = {};
  const svg = {
    getBoundingClientRect: () => box,
    setAttribute: (name, value) => Object.assign(shown, { [name]: value }),
    toggleAttribute() {},
    style: { setProperty() {} },
  };
  globalThis.ResizeObserver = class {
    constructor(resized) {
      this.observe = () => resized([{ contentRect: box }]);
    }
  };
  const camera = new g.Camera();
  camera.attach({ querySelector: () => svg }, (zoomed) => Object.assign(shown, { zoomed }));
  camera.fit({ x: 10, y: 10, cells: 9 });
  return { camera, shown };
}

test("the camera shows the whole board, and cannot pan until it zooms", () => {
  const { camera, shown } = attachedCamera();
  camera.pan({ x: 100, y: 0 });
  assert.deepEqual(shown, { viewBox: "-10 -10 20 20", zoomed: false });
});

test("zooming keeps the fixed point under the same pixel", () => {
  const { camera, shown } = attachedCamera();
  const pixel = { x: 420, y: 240 };
  const point = camera.toBoard(pixel);
  camera.zoomBy(2, point);
  assert.deepEqual(camera.toScreen(point), pixel);
  assert.equal(shown.zoomed, true);
});

test("panning stops at the board's edge", () => {
  const { camera, shown } = attachedCamera();
  camera.zoomBy(2);
  camera.pan({ x: 9999, y: -9999 });
  assert.equal(shown.viewBox, "-10 0 10 10");
});
