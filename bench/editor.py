"""Types into a file through `kschedlint lsp`, and measures the wait for each answer."""

from __future__ import annotations

import json
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from inputs import FAULT_EVERY, Object


class Edit(NamedTuple):
    text: str
    errors: int  # that the file must have after it


def typed_selector(text: str) -> Iterator[Edit]:
    """A node selector is typed at the end of the pod's spec, one character at a time, and then removed."""
    pod, rest = text.split("---\n", 1)
    for length in range(1, len("general") + 1):
        value = "general"[:length]
        yield Edit(f"{pod}      nodeSelector:\n        pool: {value}\n---\n{rest}", int(value != "general"))
    yield Edit(text, 0)


def typed_tag(text: str) -> Iterator[Edit]:
    for length in range(1, 9):
        yield Edit(re.sub(r"(image: \S+)", r"\g<1>" + "-preview"[:length], text), 0)


def changed_replicas(text: str) -> Iterator[Edit]:
    """Each of these moves pods, of this workload and of all that are placed after it."""
    for replicas in range(6, 14):
        yield Edit(text.replace("replicas: 5", f"replicas: {replicas}"), 0)


KINDS: dict[str, Callable[[str], Iterator[Edit]]] = {
    "a node selector": typed_selector,
    "an image's tag": typed_tag,
    "the number of replicas": changed_replicas,
}


class Editor:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.folder, self.random = folder, Random(1)
        self.server = subprocess.Popen([binary, "lsp"], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.send({"id": 1, "method": "initialize", "params": {"rootUri": folder.as_uri(), "capabilities": {}}})
        self.send({"method": "initialized", "params": {}})
        self.files = sorted((folder / "k8s").rglob("*.yaml"))

    def send(self, message: Object) -> None:
        assert self.server.stdin
        content = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(content), content))
        self.server.stdin.flush()

    def diagnostics(self, uri: str, version: int | None) -> list[Object]:
        assert self.server.stdout
        while header := self.server.stdout.readline():
            self.server.stdout.readline()
            params = json.loads(self.server.stdout.read(int(header.split()[1]))).get("params", {})
            if (params.get("uri"), params.get("version")) == (uri, version):
                return list(params["diagnostics"])
        raise SystemExit("the language server has ended")

    def type_in_a_file(self, kind: str) -> list[float]:
        """Opens a file at random that has no selector, and returns the seconds to each answer."""
        while "nodeSelector" in (text := (path := self.random.choice(self.files)).read_text()):
            pass
        if int(path.stem.rpartition("-")[2]) % FAULT_EVERY == 0:
            return self.type_in_a_file(kind)  # It needs a GPU, which the pool general lacks.
        uri, waits = path.as_uri(), []
        opened = {"uri": uri, "languageId": "yaml", "version": 0, "text": text}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": opened}})
        self.diagnostics(uri, 0)
        for version, edit in enumerate(KINDS[kind](text), 1):
            change = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": edit.text}]}
            start = time.perf_counter()
            self.send({"method": "textDocument/didChange", "params": change})
            found = self.diagnostics(uri, version)
            waits.append(time.perf_counter() - start)
            if len(found) != edit.errors:
                raise SystemExit(f"wrong answer on {path.name}, after edit {version} of {kind}: {found}")
        self.send({"method": "textDocument/didClose", "params": {"textDocument": {"uri": uri}}})
        self.diagnostics(uri, None)
        return waits

    def type_anywhere(self, edits: int) -> None:
        while edits > 0:
            edits -= len(self.type_in_a_file(self.random.choice(list(KINDS))))

    def mebibytes(self) -> float:
        """The resident set size now."""
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.server.pid)])) / 1024

    def stop(self) -> None:
        self.send({"id": 2, "method": "shutdown"})
        self.send({"method": "exit"})
        self.server.communicate()
