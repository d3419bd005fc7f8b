"""A player over plain HTTP, for checks that need a real server but no browser."""

import httpx

from e2e.support.server import wait_for
from tests.support.browser import Reply


class PlainPlayer:
    def __init__(self, url):
        self.http = httpx.Client(base_url=url, trust_env=False, verify=False, timeout=30)

    def get(self, path):
        return _reply(self.http.get(path))

    def post(self, path, /, **fields):
        return _reply(self.http.post(path, data=fields))

    def check_playable(self):
        """Fetch the home page and its assets, start a game, and make one move."""
        for tag in self.get("/").soup.select("link[href], script[src]"):
            assert self.get(tag.get("href") or tag["src"]).status == 200
        table = f"/t/{self.post('/quick', name='Sam', mode='normal', bots=1).code}"
        moves = wait_for(lambda: self.get(table).buttons(), "a turn")
        move = next(it for it in moves if "prompt" in it)
        assert self.post(f"{table}/actions", **move).status == 303
        assert self.post(f"{table}/actions", **move).status == 409


def _reply(response):
    return Reply(response.status_code, response.headers, response.text)
