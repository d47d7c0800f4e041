"""Made-up recipe lines that come with the right tags, for the tagger to learn from."""

import random
from collections.abc import Sequence

from mlcore.teaching.rules.recipes import pantry
from mlcore.teaching.rules.recipes.reading import NAME, OTHER, QUANTITY, UNIT, Reading, split

Phrases = list[tuple[str, str]]  # words, and the tag they share

_FRACTIONS = ("1/2", "1/4", "3/4", "1/3", "2/3", "1/8")
_SPELLED = ("half", "one", "two", "three", "four", "five", "six", "eight", "ten")


def make(how_many: int, *, seed: int = 0) -> list[Reading]:
    """A longer list starts with the shorter one, so more examples never means different examples."""
    writer = _Writer(seed)
    return [writer.line() for _ in range(how_many)]


class _Writer:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.pick = self.chance.choice

    def line(self) -> Reading:
        shapes = (self.measured, self.counted, self.in_pieces, self.packed, self.pinch, self.unmeasured, self.fruit)
        (shape,) = self.chance.choices(shapes, weights=(44, 20, 12, 5, 5, 11, 3))
        tagged = [(word, tag) for phrase, tag in shape() + self.ending() for word in split(phrase)]
        words, tags = zip(*tagged, strict=True)
        return Reading((words[0].capitalize(), *words[1:]), tags)

    def sometimes(self, share: float, options: Sequence[str]) -> str:
        return self.pick(options) if self.chance.random() < share else ""

    def figure(self) -> str:
        whole, part = str(self.pick((1, 1, 2, 2, 3, 4, 6, 8, 12))), self.pick(_FRACTIONS)
        return self.pick((whole, whole, whole, whole, part, part, f"{whole} {part}"))

    def amount(self, unit: str = "", size: str = "") -> Phrases:
        low = self.chance.randint(1, 6)
        span = f"{self.sometimes(0.3, _FRACTIONS) or low} {self.pick(('to', 'to', 'or', '-'))} {low + 1}"
        quantity = self.sometimes(0.08, [span]) or self.sometimes(0.03, _SPELLED) or self.figure()
        if len(unit) > 2 and quantity not in ("1", "one", *_FRACTIONS):
            unit = "loaves" if unit == "loaf" else unit + ("es" if unit.endswith(("ch", "sh", "x")) else "s")
        return [(self.sometimes(0.03, ["about"]), OTHER), (quantity, QUANTITY), (f"{size} {unit}", UNIT)]

    def prepared(self) -> str:
        step = f"{self.sometimes(0.3, pantry.MANNERS)} {self.pick(pantry.PREPARED)}"
        return step + self.sometimes(0.15, [f" and {self.pick(pantry.PREPARED)}"])

    def food(self, foods: Sequence[str], prepared: float = 0.25) -> Phrases:
        name = self.pick(foods)
        either = f"{self.pick(pantry.VARIETIES)} or {self.pick(pantry.VARIETIES)} {self.pick(pantry.BASES)}"
        name = self.sometimes(0.1, [f"{name} or {self.pick(foods)}", f"{name} or {self.pick(foods)}", either]) or name
        kind, second = self.pick(pantry.KINDS), self.pick(pantry.KINDS)
        kinds = [kind] * 12 + [f"{kind} {second}"] * 3 + [f"{kind} or {second}", "freshly ground", "boneless, skinless"]
        return [(self.sometimes(prepared, [self.prepared()]), OTHER), (f"{self.sometimes(0.4, kinds)} {name}", NAME)]

    def remark(self, remarks: Sequence[str]) -> str:
        return self.pick(remarks).format(
            n=self.figure(),
            measure=self.pick(pantry.MEASURES + pantry.OTHER_MEASURES) + self.pick(("", "s")),
            food=self.pick(pantry.FOODS),
            counted=self.pick(pantry.COUNTED),
        )

    def aside(self, share: float) -> Phrases:
        return [(self.sometimes(share, [f"({self.remark(pantry.REMARKS)})"]), OTHER)]

    def ending(self) -> Phrases:
        after_comma = (self.prepared(), self.prepared(), self.remark(pantry.REMARKS), self.remark(pantry.TAILS))
        clauses = [f", {self.pick(after_comma)}" for _ in range(self.pick((0, 0, 0, 0, 1, 1, 2)))]
        tail = self.sometimes(0.14, [self.remark(pantry.TAILS)] * 6 + [self.prepared()])
        return [(tail, OTHER), *self.aside(0.1), (" ".join(clauses), OTHER)]

    def measured(self) -> Phrases:
        unit = self.sometimes(0.2, pantry.OTHER_MEASURES + pantry.PACKS) or self.pick(pantry.MEASURES)
        more = self.sometimes(0.04, [f"plus {self.figure()} {self.pick(pantry.MEASURES)}s"])
        return [
            *self.amount(unit, self.sometimes(0.05, pantry.FILLS)),
            *self.aside(0.06),
            (more or self.sometimes(0.06, ["of"]), OTHER),
            *self.food(self.pick((pantry.FOODS, pantry.FOODS, pantry.FOODS, pantry.COUNTED))),
        ]

    def counted(self) -> Phrases:
        size = self.sometimes(0.45, [*pantry.SIZES, *pantry.SIZES[:3] * 2, "small or medium", "medium to large"])
        return self.amount(size=size) + self.food(pantry.COUNTED, prepared=0.05)

    def in_pieces(self) -> Phrases:
        unit, food = self.pick(pantry.IN_PIECES)
        size = self.sometimes(0.25, pantry.SIZES + pantry.FILLS)
        if self.chance.random() < 0.35:
            return [*self.amount(size=size), (food, NAME), (unit + self.pick(("", "s")), UNIT)]
        if self.chance.random() < 0.6:
            unit, food = self.pick(pantry.PIECES), self.pick(pantry.FOODS)
        return [*self.amount(unit, size), (self.sometimes(0.15, ["of"]), OTHER), *self.food([food], prepared=0.05)]

    def packed(self) -> Phrases:
        weight = self.pick(("14-ounce", "28-ounce", "(15-ounce)", "(8 ounces)", "2-pound", "1-inch"))
        count, unit = self.amount(self.pick((*pantry.PACKS, "piece", "")))[1:]
        return [count, (weight, OTHER), unit, *self.food(pantry.FOODS)]

    def pinch(self) -> Phrases:
        unit = f"{self.sometimes(0.15, ('large', 'small', 'generous'))} {self.pick((*pantry.PINCHES, 'pinch'))}"
        opening = self.pick((("a", QUANTITY), ("", OTHER), ("", OTHER), ("1", QUANTITY)))
        return [opening, (unit, UNIT), (self.sometimes(0.65, ["of"]), OTHER), *self.food(pantry.FOODS, prepared=0.05)]

    def unmeasured(self) -> Phrases:
        if self.chance.random() < 0.45:
            return [(self.pick(pantry.SEASONINGS), NAME), (self.sometimes(0.5, ["to taste"]), OTHER)]
        return self.food(pantry.FOODS + pantry.COUNTED)

    def fruit(self) -> Phrases:
        part = f"{self.sometimes(0.3, ('grated', 'finely grated'))} {self.pick(('juice', 'zest', 'rind'))} of"
        size = self.sometimes(0.15, pantry.SIZES[:3])
        return [(part, OTHER), *self.amount(size=size), (self.pick(("lemon", "lemons", "lime", "orange")), NAME)]
