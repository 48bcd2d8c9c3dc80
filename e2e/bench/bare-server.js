// Answers every request, from memory, with the headers and bytes that the address in its argument gives.
import { once } from "node:events";
import http from "node:http";
import { buffer } from "node:stream/consumers";

const [original] = await once(http.get(process.argv[2], { headers: { "accept-encoding": "br" } }), "response");
const body = await buffer(original);
const SET_BY_NODE = ["date", "connection", "keep-alive"];
const headers = Object.fromEntries(Object.entries(original.headers).filter(([name]) => !SET_BY_NODE.includes(name)));

const server = http.createServer((_request, response) => response.writeHead(200, headers).end(body));
await once(server.listen(0, "127.0.0.1"), "listening");
console.log(`Serving http://127.0.0.1:${server.address().port}/`);
