"""The browser's builds of other people's code, from npm, with the few changes that a phone needs."""

import re
from pathlib import Path

from roadcall.errors import RoadcallError

MODULES = Path(__file__).with_name("node_modules")
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
ONNX_RUNTIME = MODULES / "onnxruntime-web/dist/ort-wasm-simd-threaded.mjs"
CANCELLER, ESPEAK = MODULES / "@ennuicastr/webrtcaec3.js", MODULES / "@echogarden/espeak-ng-emscripten"
LICENCES = {"webrtcaec3.LICENSE": CANCELLER / "license.js", "espeak-ng.COPYING": ESPEAK / "COPYING"}
IOS_GUARD = b"iPad|iPhone|iPod"  # without which Pyodide uses wasm-gc on iOS, where it hangs
MOST_PAGES = 8192  # 512 MB. ONNX Runtime asks for 4 GB, which iOS has refused
ENGLISH = re.compile(r"/(phon(tab|index|data)|intonations|en_dict|lang/gmw/en|voices/!v/f3)$")


def runtimes() -> dict[str, bytes]:
    canceller = (CANCELLER / "dist/webrtcaec3-0.3.0.js").read_bytes()
    return {
        **_pyodide(),
        **_espeak(),
        ONNX_RUNTIME.name: _changed(ONNX_RUNTIME.read_bytes(), b"maximum:65536", b"maximum:%d" % MOST_PAGES),
        ONNX_RUNTIME.with_suffix(".wasm").name: ONNX_RUNTIME.with_suffix(".wasm").read_bytes(),
        "opus-decoder.js": (MODULES / "opus-decoder/dist/opus-decoder.min.js").read_bytes(),
        "webrtcaec3.js": b"var WebRtcAec3Wasm;\n%s\nexport default WebRtcAec3;" % canceller,
    }


def _pyodide() -> dict[str, bytes]:
    files = {name: (MODULES / "pyodide" / name).read_bytes() for name in PYODIDE}
    if IOS_GUARD not in files["pyodide.mjs"]:
        raise RoadcallError("This Pyodide would hang on an iPhone. In phone/package.json, pin one that checks for iOS.")
    return files


def _espeak() -> dict[str, bytes]:
    """English alone, which is a thirtieth of its data."""
    code, every, data = (ESPEAK / "espeak-ng.js").read_bytes(), (ESPEAK / "espeak-ng.data").read_bytes(), b""
    listing = re.findall(rb"loadPackage\(\{files:.*?remote_package_size:\d+\}\)", code)[0]
    kept = []
    for name, start, end in re.findall(rb'filename:"(.*?)",start:(\d+),end:(\d+)', listing):
        if ENGLISH.search(name.decode()):
            first, data = len(data), data + every[int(start) : int(end)]
            kept.append(b'{filename:"%s",start:%d,end:%d}' % (name, first, len(data)))
    shorter = b"loadPackage({files:[%s],remote_package_size:%d})" % (b",".join(kept), len(data))
    return {"espeak-ng.js": _changed(code, listing, shorter), "espeak-ng.data": data}


def _changed(code: bytes, old: bytes, new: bytes) -> bytes:
    if code.count(old) != 1:
        raise RoadcallError("One of the phone's packages is not the version that was pinned. Run scripts/phone again.")
    return code.replace(old, new)
