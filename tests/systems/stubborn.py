"""An adapter with a grandchild that won't leave: `stubborn.py HOW`, in the folder to work in.

The grandchild locks `lock.db` for as long as it lives, which every system can tell.
"""

import json
import os
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

how = sys.argv[1]


def start(part):
    return subprocess.Popen([sys.executable, __file__, part], stdout=subprocess.PIPE)


if how == "grandchild":
    lock = sqlite3.connect("lock.db", timeout=60)
    lock.execute("begin exclusive")
    print("locked", flush=True)
    time.sleep(300)
elif how == "child":
    start("grandchild").stdout.readline()
else:
    from tictacspec.protocol.serving import handle

    start("child").wait()
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] != "hello":
            Path("asked").touch()
            if how == "hang":
                time.sleep(300)
            if how == "exit":
                os._exit(3)
        print(json.dumps(handle(request)), flush=True)
    time.sleep(300)
