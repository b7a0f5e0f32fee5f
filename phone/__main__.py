"""Build Roadcall for phones into a folder. With no folder, build it and serve it on localhost."""

import argparse
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from phone.contents import HERE
from phone.release import build
from roadcall.errors import RoadcallError
from voice.errors import VoiceError
from voice.speaking.models import SMALL, STANDARD


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/phone", description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", metavar="DIR")
    parser.add_argument("--port", type=int, default=8000, help="saved games belong to one address, so keep to one")
    parser.add_argument("--small-voice", action="store_true", help="the American one, which is far quicker to record")
    options = parser.parse_args()
    folder = options.folder or HERE / ".built"
    try:
        size = build(folder, SMALL if options.small_voice else STANDARD)
        print(f"Built in {folder}. A phone downloads {size / 1e6:.0f} MB.", flush=True)
        if not options.folder:
            serve(folder, options.port)
    except (RoadcallError, VoiceError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename or f'Port {options.port}'}: {error.strerror}. Choose another.")


def serve(folder: Path, port: int) -> None:
    handler = partial(SimpleHTTPRequestHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server, suppress(KeyboardInterrupt):
        print(f"Open http://localhost:{server.server_port}/ in a browser. Ctrl-C stops this.", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
