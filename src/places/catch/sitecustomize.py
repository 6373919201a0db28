"""Python imports this as it starts. If it was started to run pytest, Flakegate's client takes its place."""

import os
import sys

FOLDER = os.path.dirname(os.path.abspath(__file__))
HOOKS = os.path.dirname(FOLDER)


def arguments():  # type: () -> list[str]
    """The interpreter's own. Any Python may load this file, so it uses no newer syntax."""
    words = getattr(sys, "orig_argv", None)  # type: list[str] | None
    if words is None:
        with open("/proc/self/cmdline", "rb") as file:
            words = [os.fsdecode(word) for word in file.read().split(b"\0")[:-1]]
    return words[1:]


def hand_over():  # type: () -> None
    words = arguments()
    is_script = os.path.basename(sys.argv[0]) in ("pytest", "py.test")
    is_module = any(words[at : at + 2] == ["-m", "pytest"] for at in range(len(words)))
    if (is_script or is_module) and os.path.exists(os.path.join(HOOKS, "socket")):
        client = os.path.join(HOOKS, "hook")
        os.execv(client, [client, sys.executable] + words)


def import_hidden():  # type: () -> None
    """Loads the sitecustomize that this one stands before, and leaves sys.path as it would have been."""
    sys.path[:] = [path for path in sys.path if path != FOLDER]
    ours = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize  # noqa: F401
    except ImportError:
        sys.modules["sitecustomize"] = ours


if os.environ.get("FLAKEGATE_INTERCEPT") != "off":
    try:  # noqa: SIM105 (importing contextlib would slow every start of Python)
        hand_over()
    except (OSError, AttributeError, IndexError):
        pass
import_hidden()
