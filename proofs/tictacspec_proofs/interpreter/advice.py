"""Ways round the things that the interpreter gives up on, where several share one."""

LISTED = (
    'Write it out with loops, lists and whole numbers: see "What the prover can follow" in the docs'
)
MEND = "Python may raise an error there, so check that line"
MAKE_IT_HERE = "Change a copy that the function makes. If this is a cache, leave it out for now"
USE_A_LIST = "Put the items in a list first"
KEEP_IT_PURE = "Move whatever raises or changes something to a statement of its own"
PLAIN_KEYS = "Use numbers, strings, tuples, frozensets or frozen dataclasses as keys"
FIXED_LENGTH = "Keep an item for every place, such as 0 for an empty one"
FIXED_ORDER = "Loop over `sorted(...)` of it, or over every place with a test of `in`"
PLAIN_MEMBER = "Use a plain attribute, a plain method or a `property`"
NAMED_METHOD = "Use an ordinary method with a name of its own"
