"""One Node.js process for all the ink that the tests compile, since starting one takes longest."""

import json
import subprocess
from pathlib import Path


class KeptRunning:
    """Stands in for `subprocess` where the library starts a compiler.

    It runs the same script, and only once for the same sources.
    """

    def __init__(self):
        self._nodes, self._compiled = {}, {}

    def __getattr__(self, name):
        return getattr(subprocess, name)

    def run(self, command, *, cwd, **streams):
        if not command[1].endswith("compile.js"):
            return subprocess.run(command, cwd=cwd, **streams)
        key = *command, *_files(cwd)
        if key not in self._compiled:
            self._compiled[key] = self._ask(command, cwd), _files(cwd)
        done, files = self._compiled[key]
        for name, content in files:
            Path(cwd, name).write_bytes(content)
        return done

    def _ask(self, command, cwd):
        program, script, inkjs, *_ = command
        # It is put back only once it has answered, so that one failure fails only one test.
        node = self._nodes.pop(inkjs, None) or subprocess.Popen(
            [program, Path(__file__).with_suffix(".js"), script, inkjs],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        print(json.dumps([cwd, command]), file=node.stdin, flush=True)
        status, said = json.loads(node.stdout.readline())
        self._nodes[inkjs] = node
        return subprocess.CompletedProcess(command, status, said.encode())

    def close(self):
        for node in self._nodes.values():
            node.communicate()


def _files(folder):
    return sorted((path.name, path.read_bytes()) for path in Path(folder).iterdir())
