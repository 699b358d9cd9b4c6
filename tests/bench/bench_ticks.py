"""Ticks a second with actors chasing and hitting, against the same model in Mesa."""

import math
from collections import Counter

import mesa

from drypull_core import wiring
from drypull_core.loading.loader import from_data
from drypull_core.schema.source import Source
from tests.bench import Row, best_seconds

TICKS = 1200
SIDE = 64
REACH2 = 2


def side_for(count):
    return round(SIDE * math.sqrt(count / 200))


def places(count):
    """Two armies that face each other, on a field whose area grows with them."""
    side = side_for(count)
    for n in range(count):
        rank, file = divmod(n // 2, 25 * side // SIDE)
        x = side // 2 + (2 * rank - 30 if n % 2 else 29 - 2 * rank)
        yield f"a{n}", "party" if n % 2 else "enemy", (x, 7 + 2 * file)


def our_run(count, ticks=TICKS):
    side = side_for(count)
    fighter = {"max_health": 10**9, "attack_damage": [5, 9], "aggro_yards": 2 * side}
    data = {
        "rules": {"melee_yards": 1, "threat": {"assist_yards": 0}},
        "maps": {"field": {"rows": "\n".join(["." * side] * side)}},
        "actors": {key: fighter | {"team": team, "at": at} for key, team, at in places(count)},
    }
    scenario = from_data(data, Source(""))

    def run():
        world = wiring.new_world(scenario, 0)
        events = world.start()
        for _ in range(ticks):
            events += world.step()
        return Counter(event.type for event in events)

    return run


class Fighter(mesa.Agent):
    """Our creature AI as this fight uses it: threat, sight, stepping aside, and the timings.

    It chases in a straight line where ours searches for a path, which favours Mesa.
    """

    def __init__(self, model, key, team):
        super().__init__(model)
        self.key, self.team, self.health = key, team, 10**9
        self.target, self.threat, self.chasing = None, {}, False
        self.step_ms = self.swing_ms = 0

    def away2(self, other):
        return (self.pos[0] - other.pos[0]) ** 2 + (self.pos[1] - other.pos[1]) ** 2

    def emit(self, kind, **fields):
        self.model.events.append({"ms": self.model.ms, "type": kind, "actor": self.key, **fields})

    def in_reach(self, at):
        (x, y), (goal_x, goal_y), walls = at, self.target.pos, self.model.walls
        near = (x - goal_x) ** 2 + (y - goal_y) ** 2 <= REACH2
        return near and not ((x, goal_y) in walls and (goal_x, y) in walls)

    def step(self):
        now_ms = self.model.ms
        if now_ms // 50 % 5 == self.unique_id % 5:
            self.think()
        if self.chasing and self.step_ms <= now_ms:
            way = ((b > a) - (b < a) for a, b in zip(self.pos, self.target.pos, strict=True))
            self.walk(*way)
            self.chasing = not self.in_reach(self.pos)
        if self.target and self.swing_ms <= now_ms and self.in_reach(self.pos):
            self.swing()

    def think(self):
        if not self.threat:
            enemies = (each for each in self.model.agents if each.team != self.team)
            nearest = min(enemies, key=self.away2)
            self.threat[nearest] = nearest.threat[self] = 0
        top = max(self.threat, key=self.threat.get)
        if self.target is None or self.threat[top] * 100 > self.threat[self.target] * 110:
            self.target = top
            self.emit("targeted", target=top.key)
        self.chasing = not self.in_reach(self.pos)
        grid, (x, y) = self.model.grid, self.pos
        if not self.chasing and self.step_ms <= self.model.ms and len(grid[x][y]) > 1:
            for at in grid.get_neighborhood(self.pos, moore=True):
                if grid.is_cell_empty(at) and self.in_reach(at):
                    self.walk(at[0] - x, at[1] - y)
                    break

    def walk(self, dx, dy):
        (x, y), walls = self.pos, self.model.walls
        if walls.isdisjoint(((x + dx, y + dy), (x + dx, y), (x, y + dy))):
            self.model.grid.move_agent(self, (x + dx, y + dy))
            self.step_ms = self.model.ms + (250 if dx and dy else 150)
            self.emit("moved", to=self.pos)

    def swing(self):
        target, amount = self.target, self.random.randint(5, 9)
        self.swing_ms = self.model.ms + 2000
        target.health -= amount
        target.threat[self] = target.threat.get(self, 0) + amount
        self.emit("swung", target=target.key, hand="main", next_ms=self.swing_ms)
        self.emit("damage", target=target.key, amount=amount, health=target.health)


def mesa_run():
    model = mesa.Model(rng=0)
    model.ms, model.events, model.grid = 0, [], mesa.space.MultiGrid(SIDE, SIDE, torus=False)
    model.walls = set()
    for key, team, at in places(200):
        model.grid.place_agent(Fighter(model, key, team), at)
    for _ in range(TICKS):
        model.ms += 50
        model.agents.do("step")
    return Counter(event["type"] for event in model.events)


def rows(folder):
    usual = our_run(200)
    # The three take turns, so that a slow spell of the machine falls on each.
    runs = (usual, mesa_run, our_run(2000))
    rounds = [[best_seconds(run, repeats=1) for run in runs] for _ in range(5)]
    ours, theirs, tenfold = map(min, zip(*rounds, strict=True))

    def work(counts):
        return f"{counts['moved']:,} steps, {counts['damage']:,} hits"

    yield Row(
        "Ticks a second, 200 actors chasing and hitting",
        f"{TICKS / ours:,.0f}, {theirs / ours:.2f} times ({work(usual())})",
        f"Mesa {TICKS / theirs:,.0f} ({work(mesa_run())})",
        "2 times",
        2 * ours <= theirs,
    )
    yield Row(
        "Ten times the actors, on one map of ten times the area",
        f"{tenfold / ours:.1f} times the time",
        f"200 actors, {ours:.2f} s",
        "at most 15 times",
        tenfold / ours <= 15,
    )
    # In the first five ticks, each actor thinks once.
    runs = (our_run(500, ticks=5), our_run(2000, ticks=5))
    rounds = [[best_seconds(run, repeats=1) for run in runs] for _ in range(7)]
    few, many = map(min, zip(*rounds, strict=True))
    yield Row(
        "Entering and first looking for enemies, with four times the actors",
        f"{many / few:.1f} times the time",
        f"500 actors, {few * 1000:.0f} ms",
        "at most 6 times, where the square is 16",
        many / few <= 6,
    )
