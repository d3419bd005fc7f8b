"""The baseline: the usual design, Flask-SocketIO on threads, with our engine and no database.

It has no sign-in, no acknowledgements and no logging. Each player is sent their view as JSON.
"""

import threading
from random import SystemRandom

from flask import Flask, request
from flask_socketio import SocketIO

from uno.engine.actions import Draw, Pass, Play, TurnAction
from uno.engine.cards import FACES, Color
from uno.engine.deal import deal
from uno.engine.play import apply
from uno.engine.rules import Mode, rules_for
from uno.engine.state import Over
from uno.engine.view import view

SEATS = 4

app = Flask(__name__)
socketio = SocketIO(app, async_mode="threading")
rng = SystemRandom()
games, seats, joining = {}, {}, threading.Lock()


class Game:
    def __init__(self):
        self.lock = threading.Lock()
        self.players = []
        self.state = None
        self.version = 0

    def deal(self):
        self.show(deal(rules_for(Mode.NORMAL), SEATS, rng.randrange(SEATS), rng)[0])

    def show(self, state):
        self.state, self.version = state, self.version + 1
        for seat, player in enumerate(self.players):
            socketio.emit("state", as_json(view(state, seat), self.version), to=player)


def as_json(seen, version):
    def move(action):
        if isinstance(action, Play):
            return {"action": "play", "card": action.face.name, "color": action.color}
        return {"action": "draw" if isinstance(action, Draw) else "pass"}

    return {
        "version": version,
        "over": isinstance(seen.phase, Over),
        "hand": [face.name for face in seen.hand],
        "legal": [move(it) for it in seen.legal if isinstance(it, TurnAction)],
        "seats": [{"cards": it.cards, "called": it.called} for it in seen.seats],
        "turn": seen.turn,
        "direction": seen.direction,
        "top": seen.top.name,
        "color": seen.color,
        "draw_pile": seen.draw_pile,
        "log": [[it.kind, it.seat, [face.name for face in it.faces]] for it in seen.recent[-3:]],
    }


@app.get("/healthz")
def health():
    return "ok"


@socketio.on("join")
def join(code):
    with joining:
        game = games.setdefault(code, Game())
    with game.lock:
        seats[request.sid] = game, len(game.players)
        game.players.append(request.sid)
        if len(game.players) == SEATS:
            game.deal()


@socketio.on("move")
def move(fields):
    game, seat = seats[request.sid]
    action = Draw() if fields["action"] == "draw" else Pass()
    if fields["action"] == "play":
        action = Play(FACES[fields["card"]], fields["color"] and Color(fields["color"]))
    with game.lock:
        game.show(apply(game.state, seat, action, rng)[0])


@socketio.on("rematch")
def rematch(_):
    game, _seat = seats[request.sid]
    with game.lock:
        game.deal()
