"""What a program can rely on: names and their parameters, commands, settings and routes."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.urls import get_resolver

from tables.phrases import Phrase

ROOT = Path(__file__).parents[3]
PACKAGES = ("blackjack_site", "tables")
PLAIN = (bool, int, float, str, type(None))


def _sources():
    for package in PACKAGES:
        yield from (
            p for p in sorted((ROOT / package).rglob("*.py")) if "migrations" not in p.parts
        )


def _defined_in(path):
    for node in ast.parse(path.read_text()).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = (part for target in targets for part in ast.walk(target))
            yield from (
                n.id
                for n in names
                if isinstance(getattr(n, "ctx", None), ast.Store) and hasattr(n, "id")
            )


def _is_ours(thing):
    return str(getattr(thing, "__module__", "")).startswith(PACKAGES)


def parameters(thing):
    """Such as "game, /, *, name, holding=0". None for what is not a function or class of ours."""
    if not (callable(thing) and _is_ours(thing)):
        return None
    try:
        signature = inspect.signature(thing)
    except ValueError:  # an exception that adds nothing to its base
        return None

    def bare(parameter):
        default = parameter.default
        shown = default is parameter.empty or type(default) in PLAIN or isinstance(default, Phrase)
        return parameter.replace(annotation=parameter.empty, default=default if shown else ...)

    return str(inspect.Signature(list(map(bare, signature.parameters.values()))))[1:-1]


def names():
    found = {}
    for path in _sources():
        parts = path.relative_to(ROOT).with_suffix("").parts
        module = import_module(".".join(part for part in parts if part != "__init__"))
        for name in [*_defined_in(path), *getattr(module, "__all__", [])]:
            if name.startswith("_"):
                continue
            thing = getattr(module, name)
            found[f"{module.__name__}:{name}"] = parameters(thing)
            if inspect.isclass(thing) and thing.__module__ == module.__name__:
                members = {m for base in thing.__mro__ if _is_ours(base) for m in vars(base)}
                for member in sorted(m for m in members if not m.startswith("_")):
                    if hasattr(thing, member) and member != "Meta":
                        found[f"{module.__name__}:{name}.{member}"] = parameters(
                            getattr(thing, member)
                        )
    return found


def commands():
    for name in sorted(name for name, app in get_commands().items() if app == "tables"):
        parser = load_command_class("tables", name).create_parser("blackjack", name)
        for action in parser._actions:
            yield from (f"{name} {flag}" for flag in action.option_strings or [action.dest])
    makefile = (ROOT / "Makefile").read_text()
    yield from (f"make {target}" for target in re.search(r"\.PHONY:(.*)", makefile)[1].split())


def variables():
    source = "".join(path.read_text() for path in (ROOT / "blackjack_site").glob("*.py"))
    return sorted(set(re.findall(r'(?:\.get|env\.\w+)\("(BLACKJACK_\w+|DATABASE_URL)"', source)))


def routes(patterns=None, prefix="/"):
    for entry in get_resolver(settings.ROOT_URLCONF).url_patterns if patterns is None else patterns:
        if hasattr(entry, "url_patterns"):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield f"{prefix}{entry.pattern} {entry.name}"


def interface():
    return {
        "names": names(),
        "commands": list(commands()),
        "settings": variables(),
        "routes": list(routes()),
    }
