"""A bot for the contest's HTTP server, which the CARDNIM_* variables name. Put your own play in `choose`.

Try it with: cardnim judge --protocol http -- python3 examples/http_client.py
"""

from __future__ import annotations

import json
import os
import urllib.request
from typing import Any

from solver import best_card


def choose(stones: int, mine: list[int], theirs: list[int]) -> int:
    return best_card(stones, mine, theirs) or mine[0]


def call(action: str, token: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
    """A POST if there is a body, and otherwise a GET."""
    address = f"{os.environ['CARDNIM_SERVER']}/api/games/{os.environ['CARDNIM_GAME']}/{action}"
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(address, data, {"Content-Type": "application/json", "X-Token": token})
    with urllib.request.urlopen(request) as response:
        answer: dict[str, Any] = json.load(response)
        return answer


def play() -> None:
    wish = {"name": os.environ.get("CARDNIM_NAME", "example"), "seat": os.environ.get("CARDNIM_SEAT", "any")}
    joined = call("join", "", wish)
    token, me = joined["token"], joined["seat"] - 1
    while (state := call("getstate", token))["status"] != "finished":
        # After a minute of waiting, the server answers even if it is not our turn.
        if state["your_turn"]:
            mine, theirs = state["players"][me]["cards"], state["players"][1 - me]["cards"]
            call("move", token, {"card": choose(state["stones"], mine, theirs)})


if __name__ == "__main__":
    play()
