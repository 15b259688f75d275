"""A component in Python: a second after each word, it says that word back.

Run `attune run parrot.yaml`, and beside it `python3 parrot.py tcp://127.0.0.1:5601`.
"""

import json
import sys
from typing import Any

import zmq


def main(endpoint: str) -> None:
    socket = zmq.Context().socket(zmq.DEALER)
    socket.connect(endpoint)
    socket.send_json({"hello": 1})
    welcome = json.loads(socket.recv())
    delay = float(welcome["options"]["options"]["delay"])

    unsaid: list[tuple[float, str]] = []
    heard = 0
    while True:
        request, *messages = map(json.loads, socket.recv_multipart())
        if "error" in request:
            sys.exit(request["error"])
        if request["cue"] == "ping":
            continue
        said = []
        if request["cue"] == "message":
            unsaid.append((request["time"] + delay, messages[0]["text"]))
            heard += 1
        elif request["cue"] == "timer" and unsaid:
            said.append({"text": unsaid.pop(0)[1]})

        reply: dict[str, Any] = {"outputs": ["speech"] * len(said), "metrics": [heard]}
        if unsaid:
            reply["alarm"] = unsaid[0][0]
        socket.send_multipart([json.dumps(frame).encode() for frame in [reply, *said]])
        if request["cue"] == "stop":
            return


if __name__ == "__main__":
    main(sys.argv[1])
