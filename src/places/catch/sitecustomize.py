"""Python imports this as tox or nox starts. They find their commands in environments of their own, past any shim."""

import os
import re
import subprocess
import sys

FOLDER = os.path.dirname(os.path.abspath(__file__))
FRONT = os.path.join(os.path.dirname(FOLDER), "front")
# tox may start itself again, in an environment that has its plug-ins.
MAY_RUN_TESTS = re.compile(r"[ /](py\.?test|tox|make|(ba)?sh) ")


def start_through_front():  # type: () -> None
    start = subprocess.Popen.__init__

    def routed(self, args, *rest, **named):  # type: ignore[no-untyped-def]
        words = [str(word) for word in args] if isinstance(args, (list, tuple)) else [""]
        if os.path.isabs(words[0]) and os.path.isfile(words[0]) and MAY_RUN_TESTS.search(" ".join(words) + " "):
            args = [FRONT, *args]
        start(self, args, *rest, **named)

    subprocess.Popen.__init__ = routed  # type: ignore[method-assign]


def leave_no_trace():  # type: () -> None
    """Puts PYTHONPATH and sys.path back as they were, and loads the sitecustomize that this one stands before."""
    theirs = [path for path in os.environ.pop("PYTHONPATH").split(":") if path != FOLDER]
    if theirs:
        os.environ["PYTHONPATH"] = ":".join(theirs)
    sys.path[:] = [path for path in sys.path if path != FOLDER]
    ours = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize  # noqa: F401
    except ImportError:
        sys.modules["sitecustomize"] = ours


start_through_front()
leave_no_trace()
