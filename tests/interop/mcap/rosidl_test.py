"""ROS 2's own tools turn each exported message into IDL, and parse that."""

import keyword
from pathlib import Path

from rosidl_adapter.msg import convert_msg_to_idl
from rosidl_parser.definition import Message
from rosidl_parser.parser import parse_idl_string

package = Path("build/interop/mcap/attune_msgs").resolve()
files = sorted(package.glob("msg/*.msg"))
assert len(files) > 40
for file in files:
    idl = convert_msg_to_idl(package, "attune_msgs", file.relative_to(package), package / "idl")
    (message,) = parse_idl_string(idl.read_text()).get_elements_of_type(Message)
    assert not [field.name for field in message.structure.members if keyword.iskeyword(field.name)]
