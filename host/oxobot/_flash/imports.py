"""Finds imports that work on a laptop and would fail on a Pico."""

import ast
from collections.abc import Collection, Iterator
from importlib.util import resolve_name

from .._errors import CodeError
from .models import MODELS, Model

# As `help("modules")` lists them on MicroPython 1.25 and 1.28.
MODULES = """
    _asyncio _onewire _rp2 _thread array asyncio binascii builtins cmath collections cryptolib
    deflate dht ds18x20 errno framebuf gc hashlib heapq io json machine math micropython neopixel
    onewire os platform random re rp2 select struct sys time uasyncio uctypes vfs
"""
_RADIO_MODULES = """
    aioble bluetooth lwip mip network ntptime requests socket ssl tls urequests webrepl websocket
"""
# All that these have, of the modules that have far more on a laptop.
NAMES = {
    "collections": "OrderedDict deque namedtuple",
    "random": "choice getrandbits randint random randrange seed uniform",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
    "time": """gmtime localtime mktime sleep sleep_ms sleep_us ticks_add ticks_cpu ticks_diff
        ticks_ms ticks_us time time_ns""",
    "math": """acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh degrees e erf erfc exp
        expm1 fabs factorial floor fmod frexp gamma inf isclose isfinite isinf isnan ldexp lgamma
        log log10 log2 modf nan pi pow radians sin sinh sqrt tan tanh tau trunc""",
}


def check_imports(tree: ast.Module, path: str, paths: Collection[str], board: Model) -> None:
    """`paths` are those of all the firmware's files on the board."""
    known = (MODULES + _RADIO_MODULES * (board.name.endswith("W") or board not in MODELS)).split()
    for line, module, names in _imports(tree, path):
        stem, usual = module.replace(".", "/"), module.removeprefix("u")
        if any(each.startswith((f"{stem}/", f"{stem}.py", f"{stem}.mpy")) for each in paths):
            continue
        lacking = [f"{module}.{n}" for n in names if n not in NAMES.get(usual, n).split()]
        if module not in known and usual not in known:
            lacking = [module]
        if lacking:
            raise CodeError(
                f"{path}, line {line}, imports {lacking[0]}, which a {board.name} lacks. Do without"
                " it; or if it is a library that you put on the board, import it in a `try` with"
                " `except ImportError`",
                path,
                line,
            )


def _imports(node: ast.AST, path: str) -> Iterator[tuple[int, str, list[str]]]:
    """Those that a Pico would run, and whose failure nothing catches."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Import(names):
            yield from ((node.lineno, alias.name, []) for alias in names)
        case ast.ImportFrom(module, names, level):
            package = path.rpartition("/")[0].replace("/", ".")
            relative = "." * level + (module or "")
            inside = level <= path.count("/")
            name = resolve_name(relative, package) if inside else relative
            yield node.lineno, name, [alias.name for alias in names if alias.name != "*"]
        case ast.If(test, body) if _is_for_a_laptop(ast.unparse(test)):
            children = [child for child in children if child not in body]
        case ast.Try(body, handlers) if any(map(_catches_imports, handlers)):
            children = [child for child in children if child not in body + handlers]
    for child in children:
        yield from _imports(child, path)


def _is_for_a_laptop(test: str) -> bool:
    return test.endswith("TYPE_CHECKING") or test in ("False", "not ON_MICROPYTHON")


def _catches_imports(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else "Exception"
    return "ImportError" in caught or "Exception" in caught
