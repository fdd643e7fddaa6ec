"""The parts of the page on installing that depend on where the site was built."""

from tictacspec import __version__

from .address import pinned_address
from .html import Parts
from .sources import ROOT

# What a page says in a clone, and what the site puts in its place.
WHEEL_PLACEHOLDER = "tictacspec-VERSION-py3-none-any.whl"
WHEEL = WHEEL_PLACEHOLDER.replace("VERSION", __version__)


def from_the_repository() -> Parts:
    """Yield a command that works as it is copied, or nothing if there is no address to give."""
    if address := pinned_address(ROOT):
        yield (
            "With git, this installs the commit that the site was built from. The quoted part also "
            "works as a line of `requirements.txt`, or in a CI job in place of the wheel."
        )
        yield f'```sh\npython -m pip install "git+{address}"\n```'
