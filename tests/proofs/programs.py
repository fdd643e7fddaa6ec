"""Random functions of two small numbers, which between them use all that the interpreter lists.

A template has holes such as `$int`, each filled from the templates of that name. Now and then a
hole gets the wrong kind of value, so that the errors are compared too.
"""

import re
import textwrap

PREAMBLE = """
import attrs, collections, dataclasses, enum, functools, itertools, math, operator, typing

TABLE = [3, -1, 4, 1, 5]
FLAGS = (True, False, False, True)
NAMES = {0: "a", 1: "bc", -2: ""}
ODD = frozenset({-3, 1, 3, 9})
WORDS = {"a", "bc", "1"}
GROUPS = collections.defaultdict(list, {0: [1], 1: [2, 3], 2: [], 3: [0]})
BYTES = bytearray([5, 0, 200])
DOUBLED = functools.partial(operator.mul, 2)

class Way(enum.Enum):
    CW = 0
    CCW = 1
    def __init__(self, value): self.sign = 1 - 2 * value
    def __str__(self): return self.name.lower()
    def __repr__(self): return "way"

class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2

class Mark(enum.StrEnum):
    A = "a"

class Pair(typing.NamedTuple):
    a: int
    b: int = 1

class Step(collections.namedtuple("Step", "a b")):
    def __add__(self, other): return Step(self.a + other[0], self.b + other[1])
    def __mul__(self, n): return Step(n * self.a, n * self.b)

@dataclasses.dataclass(frozen=True, order=True)
class Cell:
    a: int
    b: int = 2

@dataclasses.dataclass
class Box:
    a: int
    b: int = dataclasses.field(default=0, compare=False, kw_only=True)
    items: list = dataclasses.field(default_factory=list)
    def __post_init__(self): self.items.append(self.a)

@attrs.frozen
class Peg:
    a: int = attrs.field(validator=attrs.validators.ge(-3))
    b: int = attrs.field(default=-1, converter=abs)
    def __attrs_post_init__(self):
        if self.b == 3: raise Refused(self.b)

class Refused(ValueError):
    def __init__(self, code):
        super().__init__(code)
        self.code = code

class Base:
    b = 7
    @classmethod
    def of(cls, a): return cls(a)
    @staticmethod
    def limit(): return 3
    @property
    def twice(self): return 2 * self.a

class Bits(Base):
    def __init__(self, a): self.a = a
    def __call__(self, n): return self.a - n
    def __len__(self): return (self.a & 3).bit_count()
    def __iter__(self):
        for n in range(2):
            if self.a >> n & 1: yield n
    def __getitem__(self, n): return self.a >> n & 1
    def __setitem__(self, n, value): self.a |= value << n
    def __eq__(self, other): return self.a == other.a if isinstance(other, Bits) else NotImplemented
    def __hash__(self): return 0
    def __neg__(self): return -self.a
    def __invert__(self): return ~self.a
    def __str__(self): return f"<{self.a & 1}>"
    def __repr__(self): return "bits"
    def __lt__(self, other): return self.a < other
    def __le__(self, other): return self.a <= other
    def __gt__(self, other): return self.a > other
    def __ge__(self, other): return self.a >= other
OPERATORS

class Switch(Bits):
    def __init__(self, a): super().__init__(a + 1)
    def __bool__(self): return self.a > 1
    def __contains__(self, n): return n == self.a

@functools.cache
def squares(n): return [k * k for k in range(n + 2)]

def weighed(a, /, b=2, *rest, scale=1, **more): return (a + 3 * b + sum(rest)) * scale + len(more)

def checked(n):
    if n < 0: raise Refused(n)
    return n

def evens(items):
    for item in items:
        if item % 2 == 0: yield item
    yield from (8, 9)

def pushed(items, n):
    items.append(n)
    return len(items)
"""
_SIGNS = {"add": "+", "sub": "-", "mul": "*", "floordiv": "//", "mod": "%", "and": "&", "or": "|"}
_SIGNS |= {"xor": "^", "lshift": "<<", "rshift": ">>"}
PREAMBLE = PREAMBLE.replace(
    "OPERATORS",
    "\n".join(
        f"    def __{name}__(self, n): return self.a {sign} n" for name, sign in _SIGNS.items()
    ),
)


def _rows(text):
    return [row.strip() for row in re.split(r"\n| ¦ ", text) if row.strip()]


_BY_OPERATOR = "add sub mul and_ or_ xor floordiv mod"

LEAVES = {
    "small": _rows("y ¦ y ¦ 0 ¦ 1 ¦ 2 ¦ x ¦ (x & 1)"),
    "int": _rows("x ¦ x ¦ y ¦ y ¦ i ¦ j ¦ 0 ¦ 1 ¦ 3 ¦ -2 ¦ 8"),
    "wide": _rows("(y << 70 | x & 7) ¦ ((x & 7) << 9 | y)"),
    "bool": _rows("(x > 0) ¦ (y == 1) ¦ (x < y) ¦ True ¦ False"),
    "list": _rows("m ¦ n ¦ [x, y] ¦ [1, 0, 2] ¦ TABLE ¦ []"),
    "tuple": _rows("(x, y) ¦ (1, 2) ¦ (y, 1) ¦ FLAGS"),
    "set": _rows("s ¦ s ¦ {x, y} ¦ {8, 0, y} ¦ ODD ¦ frozenset([y, 1]) ¦ set([8, 0, 16])"),
    "dict": _rows("d ¦ {x: 1, y: 2} ¦ {0: y}"),
    "text": _rows("t ¦ 'a' ¦ '1 0' ¦ 'abca'[y] ¦ NAMES.get(x, 'b')"),
    "record": _rows("Cell(x) ¦ Cell(1, y) ¦ Pair(x, y) ¦ Pair(1) ¦ Step(y, 1) ¦ Peg(y) ¦ Box(x)"),
    "object": _rows("o ¦ Bits(y) ¦ Switch(x)"),
    "enum": _rows("Way.CW ¦ Way(y & 1) ¦ Level.HIGH ¦ Mark.A ¦ [*Level][x & 1]"),
    "function": _rows("(lambda v: v + i) ¦ abs ¦ checked ¦ DOUBLED ¦ o ¦ (lambda v, k=y: v & k)"),
    "items": _rows("m ¦ s ¦ d ¦ o ¦ range(y) ¦ (x, y)"),
    "any": _rows("x ¦ None ¦ 1.5 ¦ b'ab' ¦ m ¦ t ¦ WORDS ¦ True"),
    "sign": _rows("+ ¦ - ¦ * ¦ & ¦ | ¦ ^ ¦ // ¦ %"),
    "order": _rows("< ¦ <= ¦ > ¦ >= ¦ == ¦ !="),
}

BRANCHES = {
    "int": _rows("""
        ($int $sign $int) ¦ ($int $sign $int) ¦ ($int $sign $bool) ¦ (-$int) ¦ (+$bool) ¦ (~$int)
        ($int << $small) ¦ ($int >> $small) ¦ ($small ** y) ¦ pow($small, y, 5) ¦ abs($int)
        ($int if $any else $int) ¦ ($int or $int) ¦ ($int and $int) ¦ divmod($int, $int)[y & 1]
        round($small / 2) ¦ math.floor($small / 2) ¦ math.ceil($small / 2) ¦ int(float($small))
        math.gcd($small, 6) ¦ math.comb(y, 2) ¦ math.isqrt($small) ¦ int(math.log2($small))
        math.prod($tuple, start=$small) ¦ ($int).bit_count() ¦ ($int).bit_length() ¦ int($bool)
        int($text) ¦ int(format($wide, '080b'), base=2) ¦ ord($text[0]) ¦ bytes([1, 7])[$small]
        len($list) ¦ len($set) ¦ len($dict) ¦ len($text) ¦ len($object) ¦ len($record) ¦ len(Way)
        $list[$small] ¦ $tuple[$small] ¦ TABLE[y + (x & 3)] ¦ $dict[$int] ¦ $object[$small]
        sum($items) ¦ sum($items, start=$int) ¦ min($items) ¦ max($items, default=$int)
        min($items, key=$function, default=0) ¦ max($int, $int, key=$function) ¦ min($int, $bool)
        $list.count($int) ¦ $list.index($int) ¦ $tuple.count($int) ¦ $tuple.index($int)
        $list.__getitem__($small) ¦ $tuple.__getitem__($small) ¦ $dict.__getitem__($int)
        $text.count($text) ¦ $text.find($text) ¦ $text.index($text) ¦ bin($wide).count('1')
        $dict.get($int, $int) ¦ d.setdefault($int, $int) ¦ m.pop() ¦ n.pop(0) ¦ pushed(m, $int)
        $record.a ¦ $record.b ¦ $object.twice ¦ $object.limit() ¦ Bits.b
        getattr($record, 'ab'[y & 1]) ¦ ($object $sign $int) ¦ (-$object)
        (~$object) ¦ ($object << y) ¦ ($object >> y)
        ($int $sign Level.HIGH) ¦ Way(y & 1).sign ¦ Level.LOW.value ¦ $function($int)
        weighed($int, b=$int, other=1) ¦ weighed(*$tuple, **{'scale': $small}) ¦ checked($int)
        next(iter($items), $int) ¦ next(v for v in $items if $bool) ¦ (j := $int)
        functools.reduce(operator.or_, $items, 0) ¦ functools.reduce(operator.sub, $items)
        functools.partial(weighed, $int, scale=$small)() ¦ operator.getitem($list, $small)
        int.from_bytes(($int).to_bytes(length=2, byteorder='big')[::-1], byteorder='little')
        int.from_bytes($tuple) ¦ ($int).to_bytes(1, 'little')[0] ¦ BYTES[$small]
        operator.lshift($int, y) ¦ operator.rshift($int, y)
    """)
    + [f"operator.{name}($int, $int)" for name in _BY_OPERATOR.split()],
    "bool": _rows("""
        ($int $order $int) ¦ ($int $order $int $order $int) ¦ ($tuple $order $tuple)
        ($set $order $set) ¦ ($record $order $record) ¦ ($object $order $int) ¦ ($any == $any)
        ($int $order $object) ¦ ($any != $any) ¦ ($text $order $text) ¦ ($list == $list)
        ($dict == $dict) ¦ ($object == $object) ¦ ($enum is $enum) ¦ ($any is not None)
        (not $any) ¦ bool($any) ¦ bool(Switch($int)) ¦ ($bool and $bool) ¦ ($bool or $bool)
        ($int in $items) ¦ ($int not in $set) ¦ (y in Switch($int)) ¦ ($text in $text)
        ($record in {$record, $record}) ¦ ($any in [$any, $any]) ¦ ($text in WORDS)
        any($items) ¦ all($items) ¦ any(v > $int for v in $items) ¦ all(w for w in WORDS)
        $set.issubset($items) ¦ $set.issuperset($items) ¦ $set.isdisjoint($items)
        ODD.issubset($items) ¦ ODD.issuperset($items) ¦ ODD.isdisjoint($items) ¦ FLAGS[y]
        $list.__contains__($int) ¦ $tuple.__contains__($int) ¦ s.__contains__($int)
        ODD.__contains__($int) ¦ d.__contains__($int) ¦ GROUPS.__contains__($int)
        isinstance($any, (int, tuple)) ¦ isinstance($any, Base | None) ¦ (type($any) is list)
        $text.startswith($text) ¦ $text.endswith($text) ¦ $text.isalpha() ¦ $text.isdigit()
    """)
    + [f"operator.{name}($int, $int)" for name in ("eq", "ne", "lt", "le", "gt", "ge")],
    "list": _rows("""
        [$int, $int] ¦ [*$items, $int] ¦ list($items) ¦ ($list + $list) ¦ ($list * $small)
        (2 * $list) ¦ $list[$small:] ¦ $list[:$small] ¦ $list[::-1] ¦ $list[slice(1, 3)]
        $list.copy() ¦ [v + $int for v in $items if v != $int] ¦ ($list if $bool else $list)
        [v * w for v in $items for w in $tuple] ¦ [k for v in $items if (k := v - $int)]
        sorted($items) ¦ sorted($items, key=$function, reverse=True) ¦ squares(y) ¦ GROUPS[y]
        sorted([v for v in TABLE if v != $int], key=abs, reverse=True)
        GROUPS.get($int, m) ¦ GROUPS.__getitem__($small) ¦ $record.items ¦ [*GROUPS.values()][y]
    """),
    "tuple": _rows("""
        ($int, $int) ¦ tuple($items) ¦ ($tuple + $tuple) ¦ $tuple[1:] ¦ Pair($int, $int)
        ($tuple if $bool else $tuple) ¦ [*GROUPS.items()][y][:1]
    """),
    "set": _rows("""
        {$int, $int} ¦ set($items) ¦ frozenset($items) ¦ {v & $int for v in $items} ¦ s.copy()
        ($set | $set) ¦ ($set & $set) ¦ ($set - $set) ¦ ($set ^ $set) ¦ ($set if $bool else $set)
        $set.union($items, $items) ¦ $set.intersection($items) ¦ $set.difference($items)
        $set.symmetric_difference($items) ¦ ODD.union($items) ¦ ODD.intersection($items)
        ODD.difference($items) ¦ ODD.symmetric_difference($items)
    """),
    "dict": _rows("""
        {$int: $int, **$dict} ¦ {v: v + $int for v in $items} ¦ dict(zip($list, $tuple))
        dict($dict, k=$int) ¦ dict.fromkeys($items, $int) ¦ $dict.copy()
    """),
    "text": _rows("""
        f'{$any}:{$small!r}' ¦ f'{$small:03d}' ¦ str($any) ¦ repr($any) ¦ str($object)
        repr($object) ¦ str($enum) ¦ repr($enum) ¦ $enum.name ¦ format($small) ¦ hex($small)
        bin($small) ¦ chr(97 + y) ¦ f'{$wide:012b}'[-4:] ¦ bin($wide)[2:].zfill(12)[::-1][:3]
        format($wide, 'b').rjust(11, '0')[:2] ¦ '{}-{:02d}'.format($any, $small) ¦ ($text + $text)
        ($text * $small) ¦ $text[$small] ¦ $text[1:] ¦ $text.join(map(str, $tuple))
        $text.upper() ¦ str.lower($text) ¦ $text.strip() ¦ $text.lstrip('a') ¦ $text.rstrip('a')
        $text.replace('a', $text) ¦ $text.split()[0] ¦ $text.splitlines()[0] ¦ $text.ljust(y)
        $text.partition('b')[y] ¦ $text.removeprefix('a') ¦ $text.removesuffix($text)
    """),
    "record": _rows("""
        Cell($int, b=$int) ¦ Box($int, $list, b=$int) ¦ Peg($int, $int) ¦ Pair._make($items)
        dataclasses.replace(Cell($int), b=$int) ¦ attrs.evolve(Peg(y), b=$int) ¦ (Step(x, 1) * y)
        Pair($int)._replace(b=$int) ¦ (Step(x, y) + $tuple) ¦ ($record if $bool else $record)
    """),
    "object": _rows("Bits($int) ¦ Switch.of($int) ¦ ($object if $bool else $object)"),
    "items": _rows("""
        $list ¦ $list ¦ $set ¦ $set ¦ $tuple ¦ $dict ¦ $object ¦ range($small, 3) ¦ iter($items)
        (v ^ $int for v in $items if $bool) ¦ map($function, $items) ¦ filter(None, $items)
        map(max, $list, $tuple) ¦ reversed($list) ¦ evens($list) ¦ $dict.keys() ¦ $dict.values()
        (a + b for a, b in $dict.items()) ¦ (a * b for a, b in enumerate($items, start=$small))
        (a - b for a, b in zip($tuple, $list, strict=y > 5)) ¦ itertools.chain($items, $items)
        map(sum, zip($tuple, $tuple, strict=True)) ¦ itertools.compress($tuple, $list)
        itertools.chain.from_iterable([$items, $items]) ¦ map(sum, itertools.pairwise($list))
        itertools.starmap(weighed, itertools.product($tuple, repeat=2)) ¦ GROUPS.keys()
        map(min, itertools.combinations($list, 2)) ¦ map(max, itertools.permutations($tuple, 2))
    """),
    "any": _rows("$int ¦ $bool ¦ $list ¦ $tuple ¦ $set ¦ $dict ¦ $text ¦ $record ¦ $enum"),
}

SIMPLE = _rows("""
    i = $int ¦ j: int = $int ¦ i += $int ¦ j ^= $int ¦ i, j = $tuple ¦ i, *m = $items ¦ pass
    m = $list ¦ n = m ¦ n = $list ¦ m += $items ¦ m[$small] = $int ¦ n[$small] -= $int
    m[$small:2] = $items ¦ m[::2] = $tuple ¦ m.append($int) ¦ n.extend($items) ¦ m.reverse()
    m.insert(1, $int) ¦ n.sort(reverse=True) ¦ s = $set ¦ s.add($int) ¦ s.update($items)
    s.discard($int) ¦ s.remove($int) ¦ s.difference_update($items) ¦ s |= $set ¦ s &= $set
    s -= $set ¦ s ^= $set ¦ d = $dict ¦ d[$int] = $int ¦ d.update($dict) ¦ t = $text ¦ r = $any
    r = $any ¦ r = $bool ¦ r = $bool ¦ r = $int ¦ r = list($items) ¦ o.a = $int ¦ o[y] = 1
    o = $object ¦ assert $bool or $bool, $text
""")

COMPOUND = [
    "if $any:\n  $block",
    "if $bool:\n  $block\nelse:\n  $block",
    "if $bool:\n  return $any",
    "if $bool and $bool:\n  raise Refused($int) from None",
    "for v in $items:\n  i += v\n  $block",
    "for v in $items:\n  if v == $int:\n    break\n  $block\nelse:\n  $block",
    "for v in $items:\n  if v < $int:\n    continue\n  j = v",
    "for v in $set:\n  if v == $int:\n    return True",
    "for v in $set:\n  w = v + $int\n  i ^= w\n  s.add(w & 1)",
    "for v in $set:\n  $block",
    "w = $int & 7\nwhile w:\n  i += (w & -w).bit_length()\n  w &= w - 1\n  $block",
    "w = $int & 7\nwhile w > 0:\n  j = w.bit_length()\n  w ^= 1 << j - 1\n  m.append(j)",
    "w = y\nwhile w < 3:\n  w += 1\n  $block",
    "match $any:\n  case 0 | 'a':\n    $block\n  case None | True:\n    i = 5\n"
    "  case (a, 1) if $bool:\n    r = a\n  case [_, _] as r:\n    pass",
    "def inner(a, b=$int):\n  return a + b + i\n$block\nj = inner($int)",
    "def each():\n  yield i\n  yield from m\nw = each()\n$block\nr = list(w)",
    "w = collections.Counter($items)\nw.update($list)\nw[$int] += w[y]\n$block\n"
    "r = [*w.items()], [*w.keys()], max(w.values()), w.get($int), len(w), x in w, list(w)",
    "w = collections.defaultdict(list)\nif $bool:\n  w[$int].append(y)\nr = w[$int], [*w.items()]",
    "w = collections.deque($items)\nw.append($int)\nw.rotate(-1)\nw[0] = w[$small]\n"
    "r = w.pop(), w.popleft(), list(w), not w",
    "w = (v + i for v in $items)\n$block\nr = sum(w)",
]

_START = "i, j, r, t, m, n, s, d, o = x, 1, None, 'ab', [y, 2], [x], {y, 1}, {1: x}, Bits(x)"
_END = "return i, j, r, t, m, n, s, d, o.a"
_WRONG_KIND = 0.02


def function_text(name, random):
    """Write a function of `x`, which is from -4 to 3, and `y`, which is from 0 to 3."""
    statements = [_statement(random, 2) for _ in range(random.choice([1, 1, 2, 3]))]
    return f"def {name}(x, y):\n" + textwrap.indent("\n".join([_START, *statements, _END]), "  ")


def _statement(random, depth):
    is_compound = depth and random.random() < 0.3
    template = random.choice(COMPOUND if is_compound else SIMPLE)
    template = re.sub(r"\$(?!block)([a-z]+)", lambda hole: _value(hole[1], random, 2), template)
    template = re.sub(r"\bw\b", f"w{depth}", template)  # or an inner loop could keep an outer going
    return re.sub(
        r"( *)\$block",
        lambda hole: textwrap.indent(_statement(random, depth - 1), hole[1]),
        template,
    )


def _value(kind, random, depth):
    if kind in BRANCHES and random.random() < _WRONG_KIND:
        kind = random.choice(sorted(BRANCHES.keys() - {"items"}))  # an iterator can't be compared
    is_branch = kind in BRANCHES and random.random() < (0, 0.4, 0.85)[depth]
    template = random.choice(BRANCHES[kind] if is_branch else LEAVES[kind])
    # A template that only names another kind costs no depth.
    inner = depth if re.fullmatch(r"\$[a-z]+", template) else depth - 1
    filled = re.sub(r"\$([a-z]+)", lambda hole: _value(hole[1], random, max(inner, 0)), template)
    return f"({filled})" if filled[0] in "-0123456789" and kind in BRANCHES else filled


def one_of_each():
    """Yield a function for each template, with the first leaf of its kind in each hole."""
    templates = [f"r = {x}" for kind, rows in BRANCHES.items() if kind != "items" for x in rows]
    templates += [f"r = sum({row})" for row in BRANCHES["items"]]
    templates += [f"r = o {sign} y" for sign in _SIGNS.values()]
    templates += [f"r = o {order} y" for order in LEAVES["order"]]
    for template in templates + SIMPLE + COMPOUND:
        text = re.sub(r"\$(?!block)([a-z]+)", lambda hole: LEAVES[hole[1]][0], template)
        body = "\n".join([_START, text.replace("$block", "j += 1"), _END])
        yield "def NAME(x, y):\n" + textwrap.indent(body, "  ")
