"""A random walk through the play page, against a plain model of what docs/play/storage.js says."""

import random
from dataclasses import dataclass, field, replace

import pytest

from tests.budget import SCALE, SEED

# Each turn has two moves to choose from, so that games often repeat and often part.
LONGEST = 5
CHOICES = {
    "Tic Tac Turn": [(f"{hole}1", f"{hole}2") for hole in ("1a", "1b", "1c", "1d", "2a")],
    "tictactactic": [("miss", "off")] * LONGEST,
}
BUTTONS = {"miss": "Missed", "off": "Off the board"}
WEIGHTS = {
    "move": 24,
    "undo": 16,
    "redo": 6,
    "switch_game": 8,
    "resume": 6,
    "other_tab": 8,
    "new_game": 2,
    "reload": 3,
    "close": 2,
}
PRESS = """label => [...document.querySelectorAll("#play-app button")]
    .find(button => button.name === label || button.textContent === label).click()"""
# A page hears late of what another tab has saved, so it is told to look again.
READ = """() => {
    document.querySelector("#play-saved-panel").open = true;
    dispatchEvent(new Event("storage"));
    return {
        name: document.querySelector("#play-games [aria-pressed=true]").textContent,
        record: document.querySelector("#play-record").value,
        canRedo: document.querySelector("#play-redo").ariaDisabled === "false",
        rows: [...document.querySelectorAll(".play-resume")].map(row =>
            [row.querySelector("b").textContent.split(":")[0],
             row.querySelector("small").textContent]),
    };
}"""


@dataclass(frozen=True)
class Game:
    name: str
    moves: tuple = ()
    place: int = 0
    number: int | None = None  # which saved game it is a copy of

    def in_words(self):
        if self.place < len(self.moves):
            return f"At move {self.place} of {len(self.moves)}; Redo leads to {self.moves[-1]}"
        return f"{self.place} move{'s' * (self.place > 1)} up to {self.moves[-1]}"


@dataclass
class Tab:
    page: object
    games: dict = field(default_factory=dict)  # by name
    game: Game | None = None  # the one on the board


class Walk:
    """Each action is done on the page and in the model."""

    def __init__(self, context, address, seed):
        self.context, self.address, self.random = context, address, random.Random(seed)
        self.saved = {}  # by number; the last was the latest on a board
        self.count = 0
        self.tabs = []
        self.open_tab()

    @property
    def tab(self):
        return self.tabs[0]

    def press(self, label):
        self.tab.page.evaluate(PRESS, BUTTONS.get(label, label))

    def save(self, game):
        old = self.saved.get(game.number)
        if not old or game.moves[: len(old.moves)] != old.moves:
            self.count += 1
            same = [
                other.number
                for other in self.saved.values()
                if (other.name, other.moves) == (game.name, game.moves)
            ]
            game = replace(game, number=same[-1] if same else self.count)
        for other in list(self.saved.values()):
            if other.name == game.name and not other.moves:
                del self.saved[other.number]
        self.saved[game.number] = game
        self.show(game)

    def show(self, game):
        if game.number not in self.saved:
            self.save(game)
            return
        self.saved[game.number] = self.saved.pop(game.number)
        self.tab.game = self.tab.games[game.name] = game

    def listed(self):
        return [game for game in reversed(self.saved.values()) if game.moves]

    def move(self):
        game = self.tab.game
        if game.place < LONGEST:
            move = self.random.choice(CHOICES[game.name][game.place])
            self.press(move)
            played = (*game.moves[: game.place], move)
            is_redo = game.moves[: len(played)] == played
            self.save(replace(game, moves=game.moves if is_redo else played, place=len(played)))

    def undo(self):
        self.press("Undo")
        if self.tab.game.place > 0:
            self.save(replace(self.tab.game, place=self.tab.game.place - 1))

    def redo(self):
        self.press("Redo")
        if self.tab.game.place < len(self.tab.game.moves):
            self.save(replace(self.tab.game, place=self.tab.game.place + 1))

    def new_game(self):
        self.press("New game")
        self.save(Game(self.tab.game.name))

    def switch_game(self):
        (name,) = set(CHOICES) - {self.tab.game.name}
        self.press(name)
        of_that_name = [game for game in self.saved.values() if game.name == name]
        self.show(self.tab.games.get(name) or [Game(name), *of_that_name][-1])

    def resume(self):
        if self.listed():
            row = self.random.randrange(len(self.listed()))
            self.tab.page.locator(".play-resume").nth(row).evaluate("row => row.click()")
            self.show(self.listed()[row])

    def reload(self):
        self.tab.page.reload()
        self.show(self.tab.game)

    def open_tab(self):
        self.tabs.insert(0, Tab(self.context.new_page()))
        self.tab.page.goto(self.address)
        self.show([Game("Tic Tac Turn"), *self.saved.values()][-1])

    def close(self):
        self.tabs.pop(0).page.close()
        self.open_tab()

    def other_tab(self):
        if len(self.tabs) == 1:
            self.open_tab()
        else:
            self.tabs.reverse()

    def expected(self):
        game = self.tab.game
        rows = [[other.name, other.in_words()] for other in self.listed()]
        return game.name, game.moves[: game.place], game.place < len(game.moves), rows

    def seen(self):
        page = self.tab.page.evaluate(READ)
        moves = tuple(page["record"].partition("\n")[2].split())
        return page["name"], moves, page["canRedo"], page["rows"]


@pytest.mark.parametrize(
    "seeds",
    [[SEED], pytest.param(range(SEED + 1, SEED + 2 + SCALE // 10), marks=pytest.mark.soak)],
    ids=["one", "many"],
)
def test_the_page_keeps_games_as_the_model_does(page, base_url, seeds):
    for seed in seeds:
        walk = Walk(page.context, f"{base_url}play.html", seed)
        actions = walk.random.choices([*WEIGHTS], [*WEIGHTS.values()], k=150)
        for done, action in enumerate(actions, 1):
            getattr(walk, action)()
            # The browser passes one tab's writes to another a moment later.
            for _ in range(50):
                if (seen := walk.seen()) == walk.expected():
                    break
                page.wait_for_timeout(100)
            assert seen == walk.expected(), f"seed {seed}: {' '.join(actions[:done])}"
        walk.tab.page.evaluate("localStorage.clear()")
        for tab in walk.tabs:
            tab.page.close()
