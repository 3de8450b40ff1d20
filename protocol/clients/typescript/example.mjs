// Takes a world's first actor for a short walk east: node example.mjs ADDRESS WORLD
import { Client } from "walkon-client";

const [address, world] = process.argv.slice(2);
const client = await Client.connect(address, { world, token: process.env.WALKON_TOKEN, rate: 5 });
client.on("lost", (why) => console.error(why.message));

const actor = client.world.objects[0].name;
await client.request("possess", { actor });
await client.request("walk", { actor, heading: 0 });

for (let frame = 0; frame < 5; frame++) {
  const now = await client.next("frame");
  const { x, y, clip } = now.actor(actor);
  console.log(`${actor} of ${now.crowd.count}: ${clip} at ${x.toFixed(2)}, ${y.toFixed(2)}`);
}
client.close();
