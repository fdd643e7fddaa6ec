"""`press_ctrl_c.py COMMAND...` runs it, presses Ctrl-C once `asked` exists, and exits as it does.

As at a terminal, every process of the console or group gets it. So start this in one of its own.
"""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

signal.signal(signal.SIGINT, lambda *_: None)
if sys.platform == "win32":
    import ctypes

    ctypes.WinDLL("kernel32").SetConsoleCtrlHandler(None, False)  # a parent may have turned it off
command = subprocess.Popen(sys.argv[1:], stdout=sys.stdout, stderr=sys.stderr)
while not Path("asked").exists() and command.poll() is None:
    time.sleep(0.05)
os.kill(0, signal.CTRL_C_EVENT if sys.platform == "win32" else signal.SIGINT)
sys.exit(command.wait())
