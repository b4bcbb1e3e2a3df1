"""Turns Shadertoy's JSON into the arguments of glpasses, by the site's rules and with none of libsdf's code.

The site's media cannot be shipped, so both sides get one picture of smooth random colours in its place.
"""
import json
import random
from pathlib import Path

SIDE, CELL = 256, 4
ONE_CHANNEL = {"15", "17", "28", "47", "Xdf3zn", "4sf3Rn", "4dXGzn", "4sf3Rr"}
CUBE_A = {"41", "4dX3Rr"}
# Names that GLSL ES leaves free, and GLSL 4.50 does not.
RESERVED = "".join(f"#define {name} glrun_{name}\n" for name in ("buffer", "packed", "shared"))
TAILS = {
    "image": "mainImage(c, gl_FragCoord.xy);",
    "buffer": "mainImage(c, gl_FragCoord.xy);",
    "cubemap": "vec2 uv = gl_FragCoord.xy / 1024.;"
               "vec3 ray = mix(mix(glrun_corners[0], glrun_corners[1], uv.x),"
               "               mix(glrun_corners[3], glrun_corners[2], uv.x), uv.y);"
               "mainCubemap(c, gl_FragCoord.xy, vec3(0), normalize(ray));",
}


def picture() -> list[bytes]:
    """Rows of RGBA from the top: random colours on a coarse grid, blended between its points."""
    chance, cells = random.Random(1), SIDE // CELL
    grid = [[[chance.randrange(256) for _ in range(4)] for _ in range(cells)] for _ in range(cells)]

    def level(x: int, y: int, channel: int) -> int:
        return sum(grid[(y // CELL + j) % cells][(x // CELL + i) % cells][channel] *
                   (x % CELL if i else CELL - x % CELL) * (y % CELL if j else CELL - y % CELL)
                   for i in (0, 1) for j in (0, 1)) // CELL**2

    return [bytes(level(x, y, c) for x in range(SIDE) for c in range(4)) for y in range(SIDE)]


ROWS: list[bytes] = []


def texels_of(source: dict, kind: str, folder: Path) -> tuple[int, list[bytes]]:
    """A texture's width, and its rows as the site uploads them. Media is also written for sdf."""
    black = bytes([0, 0, 0, 255])
    if kind == "keyboard":
        return 256, [black * 256] * 3
    if kind in ("music", "musicstream", "mic"):
        return 512, [black * 512, bytes([128, 0, 0, 255]) * 512]
    if kind not in ("texture", "video"):
        raise ValueError(f"the peer has no {kind} input")
    ROWS[:] = ROWS or picture()
    header = f"P7\nWIDTH {SIDE}\nHEIGHT {SIDE}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
    name = Path(source.get("src") or source["filepath"]).stem
    (folder / f"{name}.pam").write_bytes(header.encode() + b"".join(ROWS))
    rows = ROWS[::-1] if source["sampler"]["vflip"] == "true" else ROWS
    if str(source["id"]) in ONE_CHANNEL:
        rows = [b"".join(bytes([red, 0, 0, 255]) for red in row[::4]) for row in rows]
    return SIDE, rows


def unpack(path: Path, folder: Path) -> list[str]:
    shader = json.loads(path.read_text())
    tabs = shader.get("Shader", shader)["renderpass"]
    common = "".join(tab["code"] + "\n" for tab in tabs if tab["type"] == "common")
    passes = [tab for kind in ("buffer", "cubemap", "image") for tab in tabs if tab["type"] == kind]
    drawers = {str(tab["outputs"][0]["id"]): n for n, tab in enumerate(passes) if tab["type"] == "buffer"}
    drawers |= {id: n for n, tab in enumerate(passes) if tab["type"] == "cubemap" for id in CUBE_A}
    arguments = []
    for number, tab in enumerate(passes):
        code = folder / f"{number}.glsl"
        code.write_text(f"{RESERVED}{common}{tab['code']}\nuniform vec3 glrun_corners[4];\n"
                        f"void main() {{ vec4 c = vec4(0); {TAILS[tab['type']]} glrun_color = c; }}\n")
        channels = ["none"] * 4
        for source in tab["inputs"]:
            kind, sampler = source.get("ctype") or source["type"], source["sampler"]
            plays = kind in ("music", "musicstream", "video")
            sampling = f"{sampler['filter']} {sampler['wrap']} {int(plays)}"
            if kind == "buffer" or str(source["id"]) in CUBE_A:
                if str(source["id"]) in drawers:
                    channels[source["channel"]] = f"{sampling} pass {drawers[str(source['id'])]}"
                continue
            width, rows = texels_of(source, kind, folder)
            texels = folder / f"{number}-{source['channel']}.rgba"
            texels.write_bytes(b"".join(rows))
            channels[source["channel"]] = f"{sampling} file {width} {len(rows)} {texels}"
        arguments += [tab["type"], str(code), *channels]
    return arguments
