import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
import rosmsg from "@foxglove/rosmsg";
import serialization from "@foxglove/rosmsg2-serialization";
import { McapIndexedReader } from "@mcap/core";

const file = "build/interop/mcap/run/recording.mcap";
const attune = (...words) => execFileSync("build/attune", words, { encoding: "utf8" });

test("MCAP's own reader decodes every message through the index, as echo does", async () => {
  const bytes = readFileSync(file);
  const reader = await McapIndexedReader.Initialize({
    readable: {
      size: async () => BigInt(bytes.length),
      read: async (offset, size) => bytes.subarray(Number(offset), Number(offset + size)),
    },
  });
  assert.equal(reader.header.profile, "ros2");

  const topics = new Map();
  for (const { id, topic, schemaId } of reader.channelsById.values()) {
    const schema = new TextDecoder().decode(reader.schemasById.get(schemaId).data);
    const decoder = new serialization.MessageReader(rosmsg.parse(schema, { ros2: true }));
    topics.set(id, { topic, decoder, messages: [] });
  }
  for await (const { channelId, data } of reader.readMessages({ validateCrcs: true })) {
    const { decoder, messages } = topics.get(channelId);
    messages.push(decoder.readMessage(data));
  }

  const decoded = new Map([...topics.values()].map(({ topic, messages }) => [topic, messages]));
  for (const { topic, messages } of JSON.parse(attune("inspect", file, "--json")).topics) {
    assert.equal(decoded.get(topic).length, messages, topic);
  }
  for (const topic of ["/body/pose", "/robot/talk/utterances"]) {
    const echoed = attune("echo", file, topic).trim().split("\n");
    assert.deepEqual(
      decoded.get(topic),
      echoed.map((line) => JSON.parse(line).message),
    );
  }
});

test("Graphviz draws the wiring", () => {
  const picture = execFileSync("dot", ["-Tsvg"], {
    input: attune("graph", "scenarios/courier.yaml"),
  });
  assert.match(picture.toString(), /planner\.wave/);
});
