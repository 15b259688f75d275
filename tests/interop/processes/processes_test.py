import json
import random
import re
import shutil
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

import zmq

ATTUNE = "build/attune"
EXAMPLES = Path("agents/examples/python")
SCRATCH = Path("build/interop/processes")
ANY_PORT = "tcp://127.0.0.1:*"
NAVIGATOR = "agents/navigator.yaml"
FLOOR = {"width": 200, "height": 40, "resolution": 0.1, "cells": [0] * 8000}


class Processes(unittest.TestCase):
    def setUp(self):
        self.folder = SCRATCH / self._testMethodName
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        self.context = zmq.Context()
        self.addCleanup(self.context.destroy, linger=0)
        signal.alarm(240)  # A hang ends the tests.

    def start(self, *words):
        process = subprocess.Popen(
            [str(word) for word in words],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.addCleanup(process.stdout.close)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def said(self, process, pattern):
        for line in process.stdout:
            if found := re.search(pattern, line):
                return found[0]
        self.fail(f"it ended without saying {pattern}")

    def endpoint_of(self, process):
        return self.said(process, r"tcp://127\.0\.0\.1:\d+")

    def finish(self, process, status=0):
        output = process.stdout.read()
        process.wait()
        self.assertEqual(process.returncode, status, output)
        return output

    def connect(self, endpoint, own=None, server=None):
        socket = self.context.socket(zmq.DEALER)
        socket.rcvtimeo = socket.sndtimeo = 5000
        self.addCleanup(socket.close, linger=0)
        if own:
            socket.curve_secretkey = own.with_suffix(".key").read_bytes().split()[1]
            socket.curve_publickey = own.with_suffix(".pub").read_bytes().split()[1]
            socket.curve_serverkey = server.with_suffix(".pub").read_bytes().split()[1]
        socket.connect(endpoint)
        return socket

    def courier(self, name, *settings):
        words = [word for setting in settings for word in ("--set", setting)]
        return self.start(
            ATTUNE, "run", "scenarios/courier.yaml", "--out", self.folder / name, *words
        )

    def echo(self, topic):
        recording = self.folder / "live.mcap"
        return self.finish(self.start(ATTUNE, "echo", recording, topic)).splitlines()

    def serve(self, *words):
        recording = self.folder / "live.mcap"
        return self.start(
            ATTUNE, "serve", NAVIGATOR, "--listen", ANY_PORT, "--record", recording, *words
        )

    def test_a_split_scenario_gives_the_same_bytes(self):
        self.finish(self.courier("one", "customer.orders=3"))
        split = self.courier(
            "split", "customer.orders=3", "robot.ears.at=process", f"body.at={ANY_PORT}"
        )
        peer = self.start(ATTUNE, "join", self.endpoint_of(split))
        self.finish(split)
        self.finish(peer)
        for name in ("metrics.json", "recording.mcap"):
            one, two = (self.folder / run / name for run in ("one", "split"))
            self.assertTrue(one.read_bytes() == two.read_bytes(), name)

    def test_a_peer_that_dies_or_freezes_is_named_within_two_seconds(self):
        for ending in (signal.SIGKILL, signal.SIGSTOP):
            run = self.courier("run", "customer.orders=500", f"robot.ears.at={ANY_PORT}")
            peer = self.start(ATTUNE, "join", self.endpoint_of(run))
            time.sleep(1.5)
            peer.send_signal(ending)
            began = time.monotonic()
            self.assertRegex(self.finish(run, 3), "'robot.ears' failed at .* has died")
            self.assertLess(time.monotonic() - began, 2)

    def test_a_live_robot_stands_still_until_its_peer_rejoins(self):
        agent = self.serve("--set", f"planner.at={ANY_PORT}")
        place, client = self.endpoint_of(agent), self.connect(self.endpoint_of(agent))
        client.send_json({"subscribe": "velocity"})
        client.send_json({"publish": "map", "message": FLOOR})
        client.send_json({"publish": "goal", "message": {"targets": [{"x": 18, "y": 2}]}})

        def wait_until_moving(is_wanted):
            while True:
                client.send_json({"publish": "pose", "message": {"x": 1, "y": 2}})
                news = client.recv_json() if client.poll(50) else {}
                if "message" in news and (news["message"]["forward"] > 0) == is_wanted:
                    return

        for _ in range(2):
            peer = self.start(ATTUNE, "join", place)
            wait_until_moving(True)
            peer.kill()
            began = time.monotonic()
            wait_until_moving(False)
            self.said(agent, "'planner' is missing")
            self.assertLess(time.monotonic() - began, 2)
        agent.terminate()
        self.finish(agent)

    def test_a_peer_that_rejoins_is_held_and_gets_the_latest_inputs_in_order(self):
        file = self.folder / "agent.yaml"
        file.write_text(
            "inputs: [a, b]\nlinks: [a -> it.a, b -> it.b]\ncomponents:\n"
            f"  it: {{type: external, at: '{ANY_PORT}', inputs: {{a: Speech, b: Speech}}}}\n"
        )
        agent = self.start(ATTUNE, "serve", file, "--listen", ANY_PORT)
        place, client = self.endpoint_of(agent), self.connect(self.endpoint_of(agent))

        def attend(last):
            peer, cues = self.connect(place), []
            peer.send_json({"hello": 1})
            peer.recv_json()
            while last not in cues or "release" not in cues:
                request, *message = (json.loads(frame) for frame in peer.recv_multipart())
                if request["cue"] != "ping":
                    cues.append(message[0]["text"] if message else request["cue"])
                    peer.send_json({})
            peer.close(linger=1000)
            return cues

        for port, text in (("a", "a1"), ("b", "b1"), ("a", "a2")):
            client.send_json({"publish": port, "message": {"text": text}})
        self.assertEqual([cue for cue in attend("a2") if len(cue) == 2], ["a1", "b1", "a2"])
        self.said(agent, "'it' is missing")
        time.sleep(0.5)  # The hold follows the notice.
        self.assertEqual(attend("a2"), ["start", "hold", "b1", "a2", "release"])

    def test_the_python_component(self):
        run = self.start(
            ATTUNE,
            "run",
            EXAMPLES / "parrot.yaml",
            f"--set=at={ANY_PORT}",
            f"--out={self.folder}",
        )
        self.finish(self.start(sys.executable, EXAMPLES / "parrot.py", self.endpoint_of(run)))
        self.finish(run)
        echo = self.start(ATTUNE, "echo", self.folder / "recording.mcap", "parrot.speech")
        said = [json.loads(line)["message"]["text"] for line in self.finish(echo).splitlines()]
        self.assertEqual(said, ["hello", "goodbye"])

    def test_the_python_client(self):
        endpoint = self.endpoint_of(self.serve())
        client = self.start(sys.executable, EXAMPLES / "drive.py", endpoint)
        self.assertEqual(self.finish(client), "Arrived.\n")

    def test_a_peer_that_talks_nonsense_ends_the_run_and_is_named(self):
        run = self.courier("run", f"robot.boss.at={ANY_PORT}")
        peer = self.connect(self.endpoint_of(run))
        peer.send(b"\xff nonsense")
        self.assertIn("error", peer.recv_json())
        peer.send_json({"hello": 1})
        self.assertEqual(peer.recv_json()["name"], "robot.boss")
        self.assertEqual(peer.recv_json()["cue"], "start")
        peer.send_multipart([b'{"outputs": ["goal"]}', b'{"targets": 7}'])
        self.assertRegex(self.finish(run, 3), "'robot.boss' .* bad reply: 'targets' must be a list")

    def test_a_client_that_fills_the_queue_and_leaves_does_no_harm(self):
        endpoint = f"ipc://{self.folder}/socket"
        agent = self.start(ATTUNE, "serve", NAVIGATOR, "--listen", endpoint)
        self.said(agent, "ipc://")
        slow_to_read = json.dumps({"hello": [0] * 5000}).encode()
        for _ in range(3):
            hasty = self.connect(endpoint)
            for _ in range(2000):
                hasty.send(slow_to_read)
            hasty.close(linger=100)
            time.sleep(1)
        client = self.connect(endpoint)
        client.send_json({"hello": 1})
        self.assertEqual(client.recv_json()["hello"], 1)
        agent.terminate()
        self.finish(agent)

    def test_bad_frames_do_not_reach_the_agent(self):
        agent = self.serve()
        endpoint = self.endpoint_of(agent)
        client = self.connect(endpoint)
        pose = b'{"publish": "pose", "message": {"x": 1}}'
        for frame in (
            b"",
            b"[]",
            b"[" * 100_000,
            random.Random(1).randbytes(1000),
            pose[:-1],
            pose.replace(b"1", b'"one"'),
            pose.replace(b'"x"', b'"z"'),
            pose.replace(b"pose", b"velocity"),
            b'{"subscribe": ["velocity"]}',
            pose + b" " * 9_000_000,
        ):
            client.send(frame)
            self.assertIn("error", client.recv_json(), frame[:50])
        oversized = self.connect(endpoint)
        oversized.send(pose + b" " * 70_000_000)
        self.assertEqual(oversized.poll(1000), 0)

        client.send_json({"hello": 1})
        self.assertEqual(client.recv_json()["inputs"]["pose"], "Pose")
        agent.terminate()
        self.finish(agent)
        self.assertEqual(self.echo("pose"), [])

    def test_only_a_listed_key_gets_in(self):
        own, friend, stranger = (self.folder / name for name in ("agent", "friend", "stranger"))
        for name in (own, friend, stranger):
            self.finish(self.start(ATTUNE, "keys", name))
        self.assertEqual(own.with_suffix(".key").stat().st_mode & 0o777, 0o600)
        agent = self.serve("--key", f"{own}.key", "--trust", f"{friend}.pub")
        endpoint = self.endpoint_of(agent)
        for x, key in enumerate((None, stranger, friend)):
            client = self.connect(endpoint, key, own)
            client.send_json({"publish": "pose", "message": {"x": x}})
            client.send_json({"hello": 1})
            self.assertEqual(bool(client.poll(1000)), key is friend)
        time.sleep(0.2)
        agent.terminate()
        self.finish(agent)
        self.assertEqual([json.loads(line)["message"]["x"] for line in self.echo("pose")], [2])


if __name__ == "__main__":
    unittest.main()
