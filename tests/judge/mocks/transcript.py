"""Plays the bot's part of a transcript, and checks the server's: transcript.py PAGE PROTOCOL PORT."""

import re
import socket
import sys
import time
import urllib.request
from pathlib import Path

# The judge ignores how a bot exits after its last move.
sys.excepthook = lambda _kind, error, _traceback: Path("mismatch").write_text(repr(error))

page, protocol, port = sys.argv[1:]
section = Path(page).read_text(encoding="utf-8").split(f"### {protocol}\n")[1]
lines = re.findall(r"^(bot|server) +(.*?)(?:  +#.*)?$", section.split("```")[1], re.MULTILINE)
assert len(lines) > 6

if protocol == "TCP":
    server = socket.create_connection(("127.0.0.1", int(port)))
    heard = server.makefile()
    for speaker, text in lines:
        if speaker == "bot":
            server.sendall(f"{text}\n".encode())
            time.sleep(0.05)
        else:
            assert heard.readline() == f"{text}\n", text
else:
    answer: list[str] = []
    for speaker, text in lines:
        if speaker == "bot":
            method, path = text.split()
            request = urllib.request.Request(f"http://127.0.0.1:{port}{path}", method=method)
            answer = urllib.request.urlopen(request).read().decode().splitlines()
        else:
            assert all(part in answer for part in text.split(" | ") if part != "..."), (text, answer)
