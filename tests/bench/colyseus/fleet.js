// A flight from `arena-load flight`, and the Colyseus state that carries it.
import { readFileSync } from "node:fs";
import { Encoder, schema, t } from "@colyseus/schema";

Encoder.BUFFER_SIZE = 1 << 16;

// Two coordinates in one field spare a byte, and half the work.
const FIELDS = {
  position: t.uint32,
  nozzles: t.uint8,
  goal: t.uint32,
  score: t.number,
  status: t.uint8,
};

// An object has at most 63 fields. Filling them spares each ship its object's header.
export const MOST_SHIPS_PER_OBJECT = Math.floor(63 / Object.keys(FIELDS).length);

function paired(xs, ys) {
  return Uint32Array.from(xs, (x, ship) => {
    if (Math.max(Math.abs(x), Math.abs(ys[ship])) > 0x7fff)
      throw new Error("a ship is too far out");
    return (x << 16) | (ys[ship] & 0xffff);
  });
}

export function readFlight(file) {
  return JSON.parse(readFileSync(file)).map(([x, y, nozzles, goalX, goalY, score, status]) => ({
    position: paired(x, y),
    nozzles: Uint8Array.from(nozzles),
    goal: paired(goalX, goalY),
    score: Int32Array.from(score),
    status: Uint8Array.from(status),
  }));
}

export class Fleet {
  constructor(ships, shipsPerObject) {
    this.ships = ships;
    this.shipsPerObject = shipsPerObject;
    this.slots = Array.from({ length: shipsPerObject }, (_, seat) =>
      Object.keys(FIELDS).map((column) => ({ column, seat, field: column + seat })),
    ).flat();
    this.Group = schema(
      Object.fromEntries(this.slots.map(({ column, field }) => [field, FIELDS[column]()])),
      "Group",
    );
    this.State = schema({ groups: t.array(this.Group) }, "State");
    // Spelt out field by field, as in a real game: V8 is slow with computed names.
    const lines = this.slots.map(
      ({ column, seat, field }) =>
        `if ((value = now.${column}[first + ${seat}]) !== before.${column}[first + ${seat}])
           group.${field} = value;`,
    );
    this.assign = new Function("group", "first", "now", "before", `let value; ${lines.join("\n")}`);
  }

  // Returns the state, and a function that moves it on to a scene.
  launch(scene) {
    const state = new this.State();
    const groups = Array.from(
      { length: Math.ceil(this.ships / this.shipsPerObject) },
      () => new this.Group(),
    );
    state.groups.push(...groups);
    let before = Object.fromEntries(
      Object.keys(FIELDS).map((column) => [column, new Int32Array()]),
    );
    const show = (now) => {
      for (let i = 0; i < groups.length; ++i)
        this.assign(groups[i], i * this.shipsPerObject, now, before);
      before = now;
    };
    show(scene);
    return { state, show };
  }

  holds(state, scene) {
    return (
      Array.from(state.groups).every((group, i) =>
        this.slots.every(
          ({ column, seat, field }) =>
            group[field] === scene[column][i * this.shipsPerObject + seat],
        ),
      ) && state.groups.length * this.shipsPerObject >= this.ships
    );
  }
}
