"""A bot for the contest's TCP server: tcp_client.py [PORT [HOST]]. Put your own play in `choose`.

Try it with: cardnim judge --protocol tcp -- python3 examples/tcp_client.py {port}
"""

import socket
import sys
import time

from solver import best_card


def choose(stones: int, mine: list[int], theirs: list[int]) -> int:
    return best_card(stones, mine, theirs) or mine[0]


def play(server: socket.socket) -> None:
    lines = server.makefile()
    server.sendall(b"example\n")
    _seat, stones, cards = map(int, lines.readline().split())
    mine, theirs = list(range(1, cards + 1)), list(range(1, cards + 1))
    while mine:
        server.sendall(b"getstate\n")
        now = int(lines.readline())
        if now <= 0:
            return
        # The server tells only the pile, so the opponent's card is the difference.
        if now < stones:
            theirs.remove(stones - now)
        card = choose(now, mine, theirs)
        server.sendall(f"sendmove {card}\n".encode())
        mine.remove(card)
        stones = now - card
        if stones <= 0:
            return
        # The server takes each read as one command, so the next must not arrive with this one.
        time.sleep(0.05)


if __name__ == "__main__":
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 5000
    with socket.create_connection((sys.argv[2] if len(sys.argv) > 2 else "127.0.0.1", port)) as connection:
        play(connection)
