"""The tutorial "On your robot", and each ROS and sound component. Start it through run.sh."""

import array
import json
import math
import os
import queue
import random
import shutil
import signal
import subprocess
import threading
import time
import unittest
import wave
from pathlib import Path

ROOT = Path.cwd()
BUILT = ROOT / "build/interop/robot"
WORK = BUILT / "work"
ATTUNE = ROOT / "build/attune"
RATE = 16000
PLACES = {"kitchen": [2.0, -0.3], "office": [-1.0, 2.0]}

# ALSA gets no sound card. It records from one file, and plays into another.
ALSA = f"""
pcm.null {{ type null }}
pcm.default {{
  type file
  slave.pcm null
  file "|cat >>{WORK}/played.raw"
}}
pcm.usb_microphone {{
  type file
  slave.pcm null
  file /dev/null
  infile "{WORK}/heard.raw"
}}
"""


def setUpModule():
    assert "ATTUNE_TEST_IS_APART" in os.environ, "DDS may only start inside run.sh's namespace"
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir()
    os.chdir(WORK)
    Path("alsa.conf").write_text(ALSA)
    for name in [name for name in os.environ if name.startswith(("ROS_", "FAST"))]:
        del os.environ[name]
    os.environ.update(
        ATTUNE_CACHE=str(BUILT / "cache"),
        ROS_DOMAIN_ID="17",
        ALSA_CONFIG_PATH=str(WORK / "alsa.conf"),
        JACK_NO_START_SERVER="1",
        PULSE_SERVER=f"unix:{WORK}/no-pulse",
        CYCLONEDDS_URI='<General><Interfaces><NetworkInterface name="lo" multicast="true"/>'
        "</Interfaces></General>",
    )


def attune(*words, **options):
    return subprocess.run([ATTUNE, *words], capture_output=True, text=True, **options)


def wait_for(condition, seconds=15):
    limit = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < limit, f"waited {seconds} s in vain"
        time.sleep(0.01)
    return result


def spoken(word, take):
    """The student's voice, a little different each time."""
    manner = [f"duration_stretch={0.9 + 0.07 * (take % 4)}", f"f0_shift={0.94 + 0.025 * take}"]
    settings = [part for setting in manner for part in ("--setf", setting)]
    subprocess.run(["flite", "-voice", "rms", *settings, "-t", word, "-o", "word.wav"], check=True)
    with wave.open("word.wav") as sound:
        return array.array("h", sound.readframes(sound.getnframes()))


def in_room(samples, noise):
    return array.array("h", (s // 2 + noise.randint(-20, 20) for s in samples)).tobytes()


class Program:
    """A running program, and the lines that it has printed."""

    def __init__(self, test, *words, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(words, bufsize=0, **pipes, **options)
        self.lines, self.notices = [], []
        self.readers = [
            threading.Thread(target=self.gather, args=pair)
            for pair in ((self.process.stdout, self.lines), (self.process.stderr, self.notices))
        ]
        for reader in self.readers:
            reader.start()
        test.addCleanup(self.end, signal.SIGKILL)

    @staticmethod
    def gather(stream, lines):
        with stream:
            for line in stream:
                lines.append(line.decode())

    def seen(self, since=0, **wanted):
        every = (json.loads(line) for line in self.lines[:])
        return [line for line in every if wanted.items() <= line.items() and line["time"] >= since]

    def has_said(self, text):
        return text in "".join(self.notices)

    def end(self, number=None):
        if number:
            self.process.send_signal(number)
        status = self.process.wait(10)
        for reader in self.readers:
            reader.join()
        self.process.stdin.close()
        return status


class Room(threading.Thread):
    """Feeds a program a microphone's stream, in real time."""

    def __init__(self, program):
        super().__init__(daemon=True)
        self.sink, self.waiting = program.process.stdin, queue.SimpleQueue()
        self.start()

    def say(self, word):
        self.waiting.put(spoken(word, 5))

    def run(self):
        noise, due = random.Random(1), time.monotonic()
        try:
            while True:
                samples = [0] * 320 if self.waiting.empty() else self.waiting.get()
                for at in range(0, len(samples), 320):
                    piece = samples[at : at + 320]
                    self.sink.write(in_room(piece, noise))
                    due += len(piece) / RATE
                    time.sleep(max(0, due - time.monotonic()))
        except (BrokenPipeError, ValueError):
            pass


def moves(command):
    return command["forward"] != 0 or command["turn"] != 0


class Tutorial(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        words = [*PLACES, "yes", "no", "stop"]
        Path("words.txt").write_text("\n".join(words))
        noise = random.Random(0)
        with open("session.raw", "w+b") as session:
            session.write(bytes(RATE))  # A microphone that is still waking up.
            session.write(in_room([0] * (RATE * 2), noise))
            for take in range(3):
                for word in words:
                    session.write(in_room([*spoken(word, take), *[0] * (RATE // 2)], noise))
            session.seek(0)
            done = attune(*"record words.txt --out clips --takes 3 --stdin".split(), stdin=session)
        assert done.returncode == 0, done.stderr
        assert len(list(Path("clips").glob("*/*.wav"))) == 16
        done = attune(*"train speech.lsm --data clips --out words.model".split())
        assert done.returncode == 0, done.stderr

    def test_the_rehearsal_passes(self):
        done = attune(
            *("run", ROOT / "scenarios/courier.yaml", "--set", "robot.ears.model=words.model"),
            *("--set", "speech=clips", "--set", "customer.orders=4"),
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def serve(self, *more):
        self.robot = Program(self, BUILT / "stand_in")
        self.agent = Program(
            self,
            *(ATTUNE, "serve", ROOT / "agents/robots/ros.yaml"),
            *("--set", "robot.ears.model=words.model", "--set", f"places={PLACES}"),
            *("--set", "microphone.type=sound.stdin", "--show", "floor.map"),
            *("--show", "robot.ears.words", "--show", "robot.talk.speech", *more),
        )
        self.room = Room(self.agent)
        wait_for(lambda: self.agent.seen(output="floor.map") or self.agent.process.poll())
        self.assertIsNone(self.agent.process.poll(), self.agent.notices)
        del self.agent.lines[:]
        time.sleep(1)

    def wait_until_driving(self, event="twist"):
        now = time.time()
        wait_for(lambda: any(c["forward"] > 0.1 for c in self.robot.seen(now, event=event)))

    def time_to_stand(self, since, what, event="twist"):
        """From `since` to the first of the zeros that the robot was left with."""
        time.sleep(2.2)
        commands = self.robot.seen(event=event)
        last_move = max(i for i, command in enumerate(commands) if moves(command))
        self.assertLess(last_move + 1, len(commands), "the robot is still moving")
        delay = commands[last_move + 1]["time"] - since
        print(f"\n  zero velocity {delay:.3f} s after {what}", flush=True)
        return delay

    def test_it_drives_to_the_named_place_and_stands_when_the_pose_is_lost(self):
        self.serve("--record", "day.mcap", "--state", "robot.state")
        self.room.say("kitchen")
        self.wait_until_driving()

        self.robot.process.send_signal(signal.SIGUSR1)
        lost = wait_for(lambda: self.robot.seen(event="lost"))[0]
        self.assertLess(self.time_to_stand(lost["time"], "the pose was lost"), 0.5)
        self.robot.process.send_signal(signal.SIGUSR1)

        wait_for(lambda: self.agent.seen(message={"text": "Here I am."}), 40)
        time.sleep(0.3)
        last = self.robot.seen(event="twist")[-1]
        miss = math.dist((last["x"], last["y"]), PLACES["kitchen"])
        print(f"  at rest {miss:.2f} m from the kitchen", flush=True)
        self.assertLess(miss, 0.3)
        self.assertFalse(moves(last))
        self.assertEqual(last["collisions"], 0)
        self.assertGreater(self.robot.seen(event="plan")[0]["poses"], 2, "it goes round the wall")
        self.assertGreater(Path("played.raw").stat().st_size, RATE // 2, "it spoke aloud")

        self.room.say("office")
        self.wait_until_driving()
        interrupted = time.time()
        self.assertEqual(self.agent.end(signal.SIGINT), 0)
        self.assertLess(self.time_to_stand(interrupted, "SIGINT"), 0.5)
        print("".join(self.agent.notices))
        self.assertTrue(self.agent.has_said("latency"))
        self.assertEqual(attune("inspect", "robot.state").returncode, 0)
        self.assertIn("/robot/legs/planner/path/ros", attune("inspect", "day.mcap").stdout)
        replay = attune(
            *("replay", "day.mcap", ROOT / "agents/courier.yaml", "--set", "ears.model=words.model")
        )
        self.assertEqual(replay.returncode, 0, replay.stdout + replay.stderr)

    def test_stamped_commands_end_on_stop_and_when_the_microphone_goes(self):
        self.serve("--set", "wheels.stamped=true", "--set", "wheels.topic=/base/cmd_vel")
        self.room.say("office")
        self.wait_until_driving("stamped")
        self.room.say("stop")
        self.assertLess(self.time_to_stand(time.time(), "'stop' began", "stamped"), 1.5)

        self.room.say("kitchen")
        self.wait_until_driving("stamped")
        closed = time.time()
        self.agent.process.stdin.close()
        self.assertEqual(self.agent.end(), 0)
        self.assertLess(self.time_to_stand(closed, "the audio ended", "stamped"), 0.5)

    def test_it_stands_when_the_localiser_or_another_process_dies(self):
        self.serve("--set", "robot.talk.at=process", "--set", "robot.legs.driver.speed=0.2")
        self.room.say("office")
        self.wait_until_driving()
        self.robot.process.send_signal(signal.SIGUSR2)
        self.assertLess(self.time_to_stand(time.time(), "the localiser died"), 1.5)
        self.robot.process.send_signal(signal.SIGUSR2)

        self.wait_until_driving()
        pid = self.agent.process.pid
        children = [task.read_text() for task in Path(f"/proc/{pid}/task").glob("*/children")]
        (peer,) = "".join(children).split()
        killed = time.time()
        os.kill(int(peer), signal.SIGKILL)
        wait_for(lambda: self.robot.seen(killed, forward=0, turn=0), 2)
        wait_for(lambda: self.agent.has_said("has rejoined"))
        self.wait_until_driving()


class Topics(unittest.TestCase):
    FILE = """
components:
  odometry: {type: ros.odometry}
  plain: {type: ros.pose}
  amcl: {type: ros.pose, topic: amcl_pose, message: pose_with_covariance_stamped}
  drifting: {type: ros.pose, topic: /odom, message: odometry}
  camera: {type: ros.camera}
  layout: {type: io.places, places: {dock: [1.5, -2]}}
  boss: {type: executive.rules, rules: [{when: start, wait: 3 s}, {when: timeout, go_to: dock}]}
  nav2: {type: ros.goal}
  elsewhere: {type: ros.map, domain: 18}
  mistyped: {type: ros.wheels, stamped: true}
  driver: {type: executive.follower}
  planner: {type: planner.wave}
links:
  - layout.places -> boss.places
  - boss.goal -> nav2.goal, planner.goal
  - elsewhere.map -> planner.map
  - plain.pose -> planner.pose, driver.pose
  - planner.path -> driver.path
  - driver.velocity -> mistyped.velocity
"""

    def setUp(self):
        Path("topics.yaml").write_text(self.FILE)

    def serve(self, outputs, **options):
        shown = [word for output in outputs for word in ("--show", output)]
        return Program(self, ATTUNE, "serve", "topics.yaml", *shown, **options)

    def test_each_type_arrives_and_what_is_wrong_is_named(self):
        robot = Program(self, BUILT / "stand_in")
        outputs = ["odometry.odometry", "plain.pose", "amcl.pose", "camera.image"]
        agent = self.serve([*outputs, "drifting.pose", "elsewhere.map"])
        wait_for(lambda: agent.has_said("set 'stamped' to false"))
        self.assertEqual(agent.end(signal.SIGTERM), 0)

        odometry, plain, amcl, image = (agent.seen(output=name)[0]["message"] for name in outputs)
        self.assertAlmostEqual(odometry["pose"]["yaw"], -0.6)
        self.assertEqual([plain, amcl], [{"x": 0, "y": 0, "yaw": 0}] * 2)
        self.assertEqual(image, {"width": 1, "height": 2, "rgb": [3, 2, 1, 6, 5, 4]})
        self.assertEqual(robot.seen(event="goal")[0]["to"], [1.5, -2])
        self.assertEqual(
            agent.seen(output="drifting.pose") + agent.seen(output="elsewhere.map"), []
        )
        for notice in (
            "the pose is in the frame odom, not map",
            "an image of 1 x 2 has 5 bytes",
            "In ROS domain 18, no nav_msgs/msg/OccupancyGrid has come on /map",
        ):
            self.assertTrue(agent.has_said(notice), agent.notices)

    def test_localhost_only_finds_the_robot_too(self):
        Program(self, BUILT / "stand_in")
        agent = self.serve(["plain.pose"], env={**os.environ, "ROS_LOCALHOST_ONLY": "1"})
        wait_for(lambda: agent.seen(output="plain.pose"))

    def test_a_simulated_run_is_refused(self):
        done = attune("run", "topics.yaml")
        self.assertEqual(done.returncode, 2)
        self.assertIn("Use 'attune serve'", done.stderr)


class Sound(unittest.TestCase):
    def setUp(self):
        Path("heard.raw").write_bytes(array.array("f", [0.25] * RATE * 8).tobytes())
        Path("ear.yaml").write_text("components: {ear: {type: sound.microphone, rate: 16000}}")

    def test_it_is_found_by_part_of_its_name(self):
        words = "serve ear.yaml --set ear.device=USB --set duration=0.03 --show ear.audio"
        done = attune(*words.split())
        self.assertIn("Listening to 'usb_microphone' at 16000 Hz", done.stderr)
        first = json.loads(done.stdout.splitlines()[0])["message"]
        self.assertEqual((first["rate"], first["samples"][:2]), (RATE, [0.25, 0.25]))

    def test_a_wrong_name_lists_the_microphones(self):
        done = attune("serve", "ear.yaml", "--set", "ear.device=headset")
        self.assertEqual(done.returncode, 2)
        self.assertIn("'usb_microphone'", done.stderr)

    def test_espeak_ng_speaks_aloud_too(self):
        Path("played.raw").write_bytes(b"")
        Path("mouth.yaml").write_text("""
duration: 2 s
components:
  boss: {type: executive.rules, rules: [{when: start, say: "--help; I'm <here>."}]}
  voice: {type: sound.speaker, voice: en-us}
links: [boss.say -> voice.speech]
""")
        done = attune("serve", "mouth.yaml", "--show", "voice.speaking")
        states = [json.loads(line)["message"]["active"] for line in done.stdout.splitlines()]
        self.assertEqual(states, [True, False], done.stderr)
        self.assertGreater(Path("played.raw").stat().st_size, RATE)


if __name__ == "__main__":
    unittest.main()
