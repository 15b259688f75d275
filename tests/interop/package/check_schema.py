"""Checks the installed schema against the stock files, and against some mistakes."""

import json
import sys
from pathlib import Path

import yaml
from jsonschema import Draft7Validator

stock = Path(sys.argv[1])
schema = json.loads((stock / "schema.json").read_text())
Draft7Validator.check_schema(schema)
validator = Draft7Validator(schema)

files = {path: yaml.safe_load(path.read_text()) for path in stock.rglob("*.yaml")}
agents = {path: content for path, content in files.items() if "components" in content}
del agents[stock / "agents/examples/greeter/greeting.yaml"]  # For a program of its own.
assert len(agents) > 30
for path, content in agents.items():
    problems = [error.message for error in validator.iter_errors(content)]
    assert not problems, (path, problems)


def allows(component, rest=""):
    return validator.is_valid(yaml.safe_load(f"components: {{it: {component}}}\n{rest}"))


assert allows("{type: planner.wave, robot_radius: 25 cm, thread: true, at: process}", "without: it")
assert allows("{type: my.own, anything: 1}", "plugins: [own.so]")
assert not allows("{type: my.own}")
assert not allows("{robot_radius: 1}")
assert not allows("{type: planner.wave, robot_radios: 1}")
assert not allows("{type: planner.wave, robot_radius: 25 ms}")
assert not allows("{type: planner.wave, robot_radius: -1}")
assert not allows("{type: speech.lsm, preset: papers}")
assert not allows("{type: speech.lsm, model: {date: words.txt}}")
assert not allows("{type: io.map}")
assert not allows("{type: planner.wave}", "links: [it.path]")
assert not allows("{type: planner.wave}", "expect: {collisions: {below: 1}}")
print(f"The schema allows all {len(agents)} stock agents and scenarios.")
