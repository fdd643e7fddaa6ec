"""Starting a process so that it can be ended with all that it starts, on each operating system."""

import asyncio
import os
import sys
from collections.abc import Callable
from typing import Any

if sys.platform == "win32":
    import ctypes
    import shutil
    import subprocess
    from ctypes.wintypes import HANDLE

    _CREATE_SUSPENDED = 0x4
    _PROCESS_ALL_ACCESS = 0x1F0FFF
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION: its class, its size in words, and the word of LimitFlags
    _LIMITS_CLASS, _LIMITS_SIZE, _FLAGS_AT = 9, 36 if sys.maxsize > 2**32 else 28, 4
    _KILL_ON_JOB_CLOSE = 0x2000

    PYTHON = "python"
    # Its own group keeps Ctrl-C from it. It is suspended until it is in its job.
    APART: dict[str, Any] = {
        "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | _CREATE_SUSPENDED
    }
    new_loop: Callable[[], asyncio.AbstractEventLoop] = asyncio.ProactorEventLoop

    def find_program(name: str) -> str:
        """As a shell would. Windows by itself misses a .cmd, and prefers Python's own folder."""
        endings = ("", ".exe", ".cmd", ".bat")
        found = filter(None, (shutil.which(name + ending) for ending in endings))
        program = next((it for it in found if it.lower().endswith(endings[1:])), None)
        return os.path.abspath(program) if program else name  # noqa: PTH100

    def adopt(pid: int) -> Callable[[], None]:
        """Let a new process run, and return the function that ends its whole tree."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = HANDLE
        job = HANDLE(kernel.CreateJobObjectW(None, None))
        process = HANDLE(kernel.OpenProcess(_PROCESS_ALL_ACCESS, False, pid))
        limits = (ctypes.c_uint32 * _LIMITS_SIZE)()
        limits[_FLAGS_AT] = _KILL_ON_JOB_CLOSE  # so the tree ends even if the runner is killed
        try:
            if not (
                kernel.SetInformationJobObject(job, _LIMITS_CLASS, limits, ctypes.sizeof(limits))
                and kernel.AssignProcessToJobObject(job, process)
            ):
                error = ctypes.WinError(ctypes.get_last_error())
                kernel.CloseHandle(job)
                raise error
            ctypes.WinDLL("ntdll").NtResumeProcess(process)
        finally:
            kernel.CloseHandle(process)

        def end() -> None:
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)

        return end

else:
    import signal

    PYTHON = "python3"
    APART: dict[str, Any] = {"start_new_session": True}
    new_loop = asyncio.new_event_loop

    def find_program(name: str) -> str:
        return name

    def adopt(pid: int) -> Callable[[], None]:
        return lambda: os.killpg(pid, signal.SIGKILL)
