import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import rosmsg from "@foxglove/rosmsg";
import common from "@foxglove/rosmsg-msgs-common";
import serialization from "@foxglove/rosmsg2-serialization";
import { McapIndexedReader } from "@mcap/core";

const file = "build/interop/mcap/run/recording.mcap";
const attune = (...words) => execFileSync("build/attune", words, { encoding: "utf8" });

/** The fields of each type, without their constants and defaults. */
const layout = ({ definitions }) =>
  definitions
    .filter((field) => !field.isConstant)
    .map(({ type, name, isArray, arrayLength }) => [
      type.replace(/.*\/Time$/, "time").replace("/msg/", "/"),
      name,
      isArray ? (arrayLength ?? "list") : "one",
    ]);

/** The messages of each topic. A standard type must have the schema that ROS 2 gives it. */
async function decode(recording) {
  const bytes = readFileSync(recording);
  const reader = await McapIndexedReader.Initialize({
    readable: {
      size: async () => BigInt(bytes.length),
      read: async (offset, size) => bytes.subarray(Number(offset), Number(offset + size)),
    },
  });
  assert.equal(reader.header.profile, "ros2");

  const topics = new Map();
  for (const { id, topic, schemaId } of reader.channelsById.values()) {
    const { name, data } = reader.schemasById.get(schemaId);
    const types = rosmsg.parse(new TextDecoder().decode(data), { ros2: true });
    assert.equal(name.startsWith("attune_msgs/"), !topic.endsWith("/ros"), topic);
    for (const type of topic.endsWith("/ros") ? types : []) {
      const standard = common.ros2humble[(type.name ?? name).replace("/msg/", "/")];
      assert.deepEqual(layout(type), layout(standard), topic);
    }
    const decoder = new serialization.MessageReader(types);
    topics.set(id, { topic, decoder, messages: [] });
  }
  for await (const { channelId, data } of reader.readMessages({ validateCrcs: true })) {
    const { decoder, messages } = topics.get(channelId);
    messages.push(decoder.readMessage(data));
  }

  return new Map([...topics.values()].map(({ topic, messages }) => [topic, messages]));
}

test("MCAP's own reader decodes every message through the index, as echo does", async () => {
  const decoded = await decode(file);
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

test("Maps, poses, paths and images are there in the standard types too", async () => {
  const decoded = await decode("build/interop/mcap/camera/recording.mcap");
  const last = (topic) => [decoded.get(topic).at(-1), decoded.get(`${topic}/ros`).at(-1)];

  const [map, grid] = last("/arena/map");
  assert.deepEqual([grid.info.width, grid.data], [map.width, map.cells]);
  const [pose, { header, pose: standard }] = last("/body/pose");
  assert.deepEqual([header.frame_id, standard.position], ["map", { x: pose.x, y: pose.y, z: 0 }]);
  const yaw = 2 * Math.atan2(standard.orientation.z, standard.orientation.w);
  assert.ok(Math.abs(yaw - pose.yaw) < 1e-9);
  const [path, { poses }] = last("/legs/planner/path");
  assert.ok(poses.length > 1);
  assert.deepEqual(
    poses.map((each) => each.pose.position),
    path.points.map((point) => ({ ...point, z: 0 })),
  );
  const [image, picture] = last("/arena/image");
  assert.deepEqual([picture.encoding, picture.step, picture.data], ["rgb8", 3 * 64, image.rgb]);
});

test("The types that only go on topics have the fields of ROS 2 as well", () => {
  const header = readFileSync("components/include/attune/ros_messages.hpp", "utf8");
  const lists = [...header.matchAll(/ATTUNE_ROS_MESSAGE\((\w+_msgs), (\w+), ([^)]*)\)/g)];
  assert.ok(lists.length > 10);
  for (const [, group, name, fields] of lists) {
    const standard = layout(common.ros2humble[`${group}/${name}`]).map(([, field]) => field);
    assert.deepEqual(fields.split(/,\s+/), standard);
  }
});

test("Each exported message parses, and names only types that exist", () => {
  const folder = "build/interop/mcap/attune_msgs/msg";
  const files = readdirSync(folder);
  assert.ok(files.includes("Word.msg"));
  for (const name of files) {
    const text = readFileSync(`${folder}/${name}`, "utf8");
    const [type] = rosmsg.parse(text, { ros2: true, skipTypeFixup: true });
    for (const [used] of layout(type).filter(([kind]) => kind.includes("/"))) {
      assert.ok(files.includes(`${used.replace("attune_msgs/", "")}.msg`), used);
    }
  }
});

test("Graphviz draws the wiring", () => {
  const picture = execFileSync("dot", ["-Tsvg"], {
    input: attune("graph", "scenarios/courier.yaml"),
  });
  assert.match(picture.toString(), /planner\.wave/);
});
