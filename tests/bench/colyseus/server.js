// node server.js FLIGHT.json
// A Colyseus room on a free loopback port that plays the flight over and over, in its smallest
// schema and with no pings.
import { createServer } from "node:http";
import { matchMaker, Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Fleet, MOST_SHIPS_PER_OBJECT, readFlight } from "./fleet.js";

const SCENE_MS = 50;

const flight = readFlight(process.argv[2]);

class Replay extends Room {
  autoDispose = false;

  onCreate() {
    const { state, show } = new Fleet(flight[0].position.length, MOST_SHIPS_PER_OBJECT).launch(
      flight[0],
    );
    this.state = state;
    this.patchRate = null;
    let scene = 0;
    setInterval(() => {
      show(flight[++scene % flight.length]);
      this.broadcastPatch();
    }, SCENE_MS);
  }
}

const rooms = createServer();
const colyseus = new Server({
  transport: new WebSocketTransport({ server: rooms, pingInterval: 0 }),
  greet: false,
});
colyseus.define("replay", Replay);
await colyseus.listen(0, "127.0.0.1");
const room = await matchMaker.createRoom("replay", {});

// Spectators knock at /ws, as they do at the other servers, so their seats are reserved here.
const door = createServer().on("upgrade", async (request, socket, head) => {
  const { sessionId } = await matchMaker.reserveSeatFor(room, {});
  request.url = `/${room.processId}/${room.roomId}?sessionId=${sessionId}`;
  rooms.emit("upgrade", request, socket, head);
});
door.listen(0, "127.0.0.1", () => console.log(`listening on 127.0.0.1:${door.address().port}`));
