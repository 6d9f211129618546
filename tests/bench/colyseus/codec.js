// node codec.js FLIGHT.json object|packed
// Bytes and CPU time for each ship in a snapshot, the first full state included. `object` has one
// schema object for each ship, and `packed` as many ships in each as fit.
import { Decoder, Encoder } from "@colyseus/schema";
import { Fleet, MOST_SHIPS_PER_OBJECT, readFlight } from "./fleet.js";

const WARM_UP_ROUNDS = 5;
const ROUNDS = 15;

const [file, layout] = process.argv.slice(2);
const flight = readFlight(file);
const ships = flight[0].position.length;
const fleet = new Fleet(ships, { object: 1, packed: MOST_SHIPS_PER_OBJECT }[layout]);

function nanosecondsPerShip(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return ((user + system) * 1000) / flight.length / ships;
}

// Setting the fields counts as encoding, since that is where Colyseus finds what has changed.
function round() {
  const { state, show } = fleet.launch(flight[0]);
  const encoder = new Encoder(state);
  const messages = [];
  const encode_ns = nanosecondsPerShip(() => {
    for (const scene of flight) {
      show(scene);
      messages.push(Buffer.from(messages.length === 0 ? encoder.encodeAll() : encoder.encode()));
      encoder.discardChanges();
    }
  });
  const decoder = new Decoder(new fleet.State());
  const decode_ns = nanosecondsPerShip(() =>
    messages.forEach((message) => decoder.decode(message)),
  );
  if (!fleet.holds(decoder.state, flight.at(-1))) throw new Error("the decoded state is wrong");
  const bytes = messages.reduce((sum, message) => sum + message.length, 0);
  return { bytes_per_ship: bytes / flight.length / ships, encode_ns, decode_ns };
}

const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, round).slice(WARM_UP_ROUNDS);
const median = (key) => rounds.map((each) => each[key]).sort((a, b) => a - b)[ROUNDS >> 1];
console.log(
  JSON.stringify(Object.fromEntries(Object.keys(rounds[0]).map((key) => [key, median(key)]))),
);
