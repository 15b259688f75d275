"""A client in Python: it sends a navigator to a goal, and plays the robot that gets there.

Run `attune serve agents/navigator.yaml --listen tcp://127.0.0.1:5600`, and beside it
`python3 drive.py tcp://127.0.0.1:5600`.
"""

import json
import math
import sys

import zmq


def main(endpoint: str) -> None:
    socket = zmq.Context().socket(zmq.DEALER)
    socket.connect(endpoint)
    socket.send_json({"subscribe": "velocity"})

    floor = {"width": 40, "height": 40, "resolution": 0.1, "cells": [0] * 1600}
    pose = {"x": 1.0, "y": 2.0, "yaw": 0.0}
    goal = {"x": 2.0, "y": 2.0}
    socket.send_json({"publish": "map", "message": floor})
    socket.send_json({"publish": "pose", "message": pose})
    socket.send_json({"publish": "goal", "message": {"targets": [goal]}})

    command = {"forward": 0.0, "turn": 0.0}
    then = 0.0
    while math.dist((pose["x"], pose["y"]), (goal["x"], goal["y"])) > 0.2:
        news = json.loads(socket.recv())
        if "error" in news:
            sys.exit(news["error"])
        if "message" not in news:
            continue
        step, then = news["time"] - then, news["time"]
        pose["x"] += step * command["forward"] * math.cos(pose["yaw"])
        pose["y"] += step * command["forward"] * math.sin(pose["yaw"])
        pose["yaw"] += step * command["turn"]
        command = news["message"]
        socket.send_json({"publish": "pose", "message": pose})
    print("Arrived.")


if __name__ == "__main__":
    main(sys.argv[1])
