// Replaces each Python file in a folder with its bytecode, as Pyodide's own Python writes it.

import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/site", process.argv[2]);
python.runPython(`
import pathlib, py_compile
for path in list(pathlib.Path("/site").rglob("*.py")):
    py_compile.compile(path, path.with_suffix(".pyc"), doraise=True, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
    path.unlink()
`);
