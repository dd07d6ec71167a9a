"""Run by the system's Python, which has pyatspi: prints what a screen reader would get, as JSON."""

import json

import pyatspi


def tree(node):
    yield [node.getRoleName(), node.name]
    for child in node:
        if child and child.getState().contains(pyatspi.STATE_SHOWING):
            yield from tree(child)


def hear(event):
    print(
        json.dumps({"said": event.any_data, "tree": list(tree(event.host_application))}), flush=True
    )


pyatspi.Registry.registerEventListener(hear, "object:announcement")
print("listening", flush=True)
pyatspi.Registry.start()
