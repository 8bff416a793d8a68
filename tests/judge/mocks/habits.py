"""An HTTP bot that plays the card 1, in the way that its argument names."""

from __future__ import annotations

import json
import os
import sys
import urllib.request

HABIT = sys.argv[1]
JSON = {"Content-Type": "application/json"}


def call(
    path: str, body: bytes | None = None, headers: dict[str, str] = JSON, method: str | None = None
) -> str:
    address = f"{os.environ['CARDNIM_SERVER']}/api/games/{os.environ['CARDNIM_GAME']}/{path}"
    with urllib.request.urlopen(urllib.request.Request(address, body, headers, method=method)) as response:
        return str(response.read().decode())


def check_fields(token: str) -> None:
    state = json.loads(call("getstate", headers={"Cookie": f"a=b; cardnim_JUDG={token}"}))
    assert {"label", "created_at", "finished_at", "tournament"} <= state.keys()
    assert state["last_move"] == {"seat": 1, "card": 1}
    assert state["moves"][0]["elapsed"] >= 0 and state["moves"][0]["at"] >= state["created_at"] > 1e9
    assert [(one["avatar"], one["reserved"], one["bot"]) for one in state["players"]] == [
        (1, False, True),
        (3, False, False),
    ]
    assert call(f"getstate?format=plain&token={token}").startswith("status playing\n")


token = json.loads(call(f"join?name=x&seat=any&avatar={17 if HABIT == 'avatar' else 3}"))["token"]
if HABIT == "sound":
    check_fields(token)
elif HABIT != "hasty":
    call(f"getstate?token={token}", b"{}" if HABIT == "post" else None)
path, card = f"move{'/' if HABIT == 'slash' else ''}?token={token}", b'{"card": 1}'
if HABIT == "format":
    card = b'{"card": 1, "format": "text"}'
call(path, card, {} if HABIT == "form" else JSON, "GET" if HABIT == "get" else "POST")
