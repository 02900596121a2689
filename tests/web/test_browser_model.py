"""Random moves, undos, helps and reloads, against a simple model of the game."""

import json
import re
from collections import Counter
from random import Random
from typing import NamedTuple

import pytest
from pages import cell, expect

import kenmodel

PLAY = """async (actions) => {
  const message = document.getElementById("message");
  const cells = [...document.querySelectorAll("#stage .cell")];
  const turn = () => new Promise((resolve) => setTimeout(resolve));
  const records = [];
  document.body.style.display = "none"; // Layout would take most of the time.
  const record = (action, at) => records.push({
    action,
    at,
    board: cells.map((x) => x.matches(".peeked") ? null : [
      Number(x.querySelector(".digit").textContent),
      [...x.querySelectorAll(".marks span")].map((mark) => Number(mark.textContent)),
    ]),
    usable: ["undo", "redo"].map((id) => document.getElementById(id).ariaDisabled === "false"),
    text: (message.querySelector("p") ?? message).textContent,
    target: cells.findIndex((x) => x.matches(".target")),
  });
  const send = (key, more) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, ...more }));
  for (const [key, at, offers] of actions) {
    send("Escape");
    cells[at].dispatchEvent(new FocusEvent("focusin", { bubbles: true }));
    if (key.startsWith("Digit")) send("!", { code: key, shiftKey: true });
    else send(key);
    while ("ch".includes(key) && /^$|Thinking/.test(message.textContent)) await turn();
    record(key, at);
    for (let i = 0; i < offers; i++) {
      const offer = [...message.querySelectorAll(".primary, [aria-disabled=false]")].at(-1);
      if (!offer) break;
      offer.click();
      if (offer.textContent === "Rewind") while (!message.hasChildNodes()) await turn();
      record(offer.textContent, at);
    }
  }
  return JSON.stringify(records);
}"""


class Cell(NamedTuple):
    digit: int = 0
    marks: frozenset = frozenset()
    tidied: frozenset = frozenset()


class Model:
    """Every board since the start, and the place among them. Cells see their row and column."""

    def __init__(self, puzzle):
        self.puzzle, self.digits = puzzle, frozenset(puzzle.digits)
        self.answer = sum(kenmodel.solve(puzzle).solution, ())
        self.givens = {puzzle.cells.index(place): digit for place, digit in puzzle.givens}
        self.cells = range(len(puzzle.cells))
        self.peers = [
            [i for i, (r, c) in enumerate(puzzle.cells) if (r == row) != (c == column)]
            for row, column in puzzle.cells
        ]
        self.boards = [[Cell(self.givens.get(at, 0)) for at in self.cells]]
        self.place, self.bookmark = 0, None

    @property
    def board(self):
        return self.boards[self.place]

    def wrong(self):
        return [at for at in self.cells if self.board[at].digit not in (0, self.answer[at])]

    def lost(self):
        marked = [at for at in self.cells if shown(self.board[at])[1]]
        return [at for at in marked if self.answer[at] not in self.board[at].marks]

    def seen(self, at, board):
        return {board[peer].digit for peer in self.peers[at]}

    def opened(self, at, digits):
        seen = self.seen(at, self.board)
        return Cell(0, digits - seen, digits & seen)

    def filled(self, at):
        _, marks, tidied = self.board[at]
        narrowed = self.opened(at, marks | tidied)
        return narrowed if narrowed.marks else self.opened(at, self.digits)

    def trusted(self, at):
        return self.opened(at, self.digits) if at in self.lost() else self.filled(at)

    def move(self, changes):
        board = [x if at in self.givens else changes.get(at, x) for at, x in enumerate(self.board)]
        for at, (digit, marks, tidied) in enumerate(board):
            seen = self.seen(at, board)
            board[at] = Cell(digit, marks | (tidied - seen), tidied & seen)
        if [*map(shown, board)] != [*map(shown, self.board)]:
            self.place += 1
            self.boards[self.place :] = [board]

    def enter(self, at, digit):
        changes = {at: self.board[at]._replace(digit=digit)}
        for peer in self.peers[at]:
            held, marks, tidied = self.board[peer]
            changes[peer] = Cell(held, marks - {digit}, tidied | (marks & {digit}))
        if at not in self.givens:
            self.move(changes)

    def candidates_that_go(self, text):
        listed = re.findall(r"r(\d)c(\d): ([\d ]+)", text.partition("Candidates that go")[2])
        return {
            self.puzzle.cells.index((int(r), int(c))): {*map(int, digits.split())}
            for r, c, digits in listed
        }

    def follow(self, action, at, before):
        """Do what a key or an offered button does. `before` is what the page showed until then."""
        digit, marks, tidied = self.board[at]
        match action:
            case _ if action.isdigit():
                self.enter(at, int(action))
            case _ if action.startswith("Digit") and not digit:
                mark = {int(action[-1])}
                self.move({at: Cell(0, marks ^ mark, tidied - mark) if marks ^ mark else Cell()})
            case "Delete":
                self.move({at: Cell(0, marks, tidied) if digit else Cell()})
            case "f":
                self.move({x: self.filled(x) for x in self.cells if not self.board[x].digit})
            case "u":
                self.place = max(self.place - 1, 0)
            case "r":
                self.place = min(self.place + 1, len(self.boards) - 1)
            case "b":
                self.bookmark = self.board
            case "g" if self.bookmark:
                self.move(dict(enumerate(self.bookmark)))
            case "Rewind":
                while self.wrong():
                    self.place -= 1
            case "Refill the marks":
                self.move({x: self.opened(x, self.digits) for x in self.lost()})
            case "Enter it":
                target = before["target"]
                if "Naked single" in before["text"]:
                    assert self.trusted(target).marks == {self.answer[target]}
                self.enter(target, self.answer[target])
            case "Pencil it in":
                gone = self.candidates_that_go(before["text"])
                assert not any(self.board[x].digit or self.answer[x] in gone[x] for x in gone)
                states = {x: self.trusted(x) for x in gone}
                self.move({x: y._replace(marks=y.marks - gone[x]) for x, y in states.items()})

    def verdict(self):
        if wrong := self.wrong():
            return rf"^{len(wrong)} entr(y is|ies are) wrong"
        if lost := self.lost():
            return rf"No entry is wrong, but the marks of {len(lost)} cell"
        return rf"Right so far, with {sum(not x.digit for x in self.board)} cell"


def shown(state):
    return [state.digit, [] if state.digit else sorted(state.marks)]


def random_action(random, model):
    """A key, the cell to press it on, and how many of the offered buttons to press after it."""
    at = random.choice(model.cells)
    right, any_digit = model.answer[at], random.choice(model.puzzle.digits)
    weights = {str(right): 2, f"Digit{right}": 4, "Delete": 8, "u": 3, "r": 2, "c": 3, "h": 3}
    choices = [*Counter(weights).elements(), str(any_digit), *[f"Digit{any_digit}"] * 4, *"fbg"]
    key = random.choice(choices)
    return key, at, {"c": random.randint(0, 2), "h": random.randint(1, 12)}.get(key, 0)


@pytest.mark.parametrize(("name", "is_file"), [("5x5-hard-1", True), ("example-futoshiki", False)])
def test_the_page_follows_the_model(visit, tmp_path, name, is_file):
    puzzle, random, done = kenmodel.load(name), Random(1), Counter()
    if is_file:
        kenmodel.render(puzzle, tmp_path / "game.html")
    page = visit(file=tmp_path / "game.html") if is_file else visit(puzzle)
    model, before = Model(puzzle), None
    for reloads in range(3):
        if reloads:
            page.reload()
        expect(cell(page, 0)).to_be_visible()
        actions = [random_action(random, model) for _ in range(200)]
        for now in json.loads(page.evaluate(PLAY, actions)):
            model.follow(now["action"], now["at"], before)
            for state, drawn in zip(model.board, now["board"], strict=True):
                assert drawn in (shown(state), None), (before, now)  # A hint covers some cells.
            assert now["usable"] == [model.place > 0, model.place + 1 < len(model.boards)]
            if now["action"] in ("c", "Rewind"):
                assert re.search(model.verdict(), now["text"])
            if now["action"] == "h":
                assert now["text"].startswith("Wrong" if model.wrong() else "Look at")
            done[now["action"]] += 1
            before = now
    assert all(done[x] for x in ["Rewind", "Refill the marks", "Enter it", "Pencil it in"])
