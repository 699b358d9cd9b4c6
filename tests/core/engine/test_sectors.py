import random

import pytest

from drypull_core.engine.sectors import Sectors
from drypull_core.space.geometry import distance2


class Body:
    def __init__(self, number, at):
        self.number, self.at = number, at


@pytest.mark.parametrize("side", [6, 40, 300])
@pytest.mark.parametrize("count", [1, 30, 400])
def test_sectors_give_the_order_that_measuring_everyone_does(side, count):
    dice = random.Random(side * count)

    def anywhere():
        return dice.randrange(side), dice.randrange(side)

    crowd = [Body(number, anywhere()) for number in range(count)]
    sectors = Sectors(crowd)
    for number in range(count, count + 40):
        mover, to = dice.choice(crowd), anywhere()
        sectors.move(mover, mover.at, to)
        mover.at = to
        leaver, newcomer = crowd.pop(dice.randrange(count)), Body(number, anywhere())
        crowd.append(newcomer)
        sectors.remove(leaver, leaver.at)
        sectors.add(newcomer, newcomer.at)

        at, limit2 = anywhere(), dice.choice([0, 2, 63, 64, 65, 900, 10**6])
        near = [each for each in crowd if distance2(at, each.at) <= limit2]
        near.sort(key=lambda each: (distance2(at, each.at), each.number))
        assert list(sectors.nearest_first(at, limit2)) == near
