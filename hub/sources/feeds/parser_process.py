"""The program that parses feeds. A request is a line of JSON and then the body; an answer is a line of JSON."""

import json
import os
import signal
import sys

from hub.sources.feeds.document import BadFeed
from hub.sources.feeds.formats import read_feed


def main() -> None:
    # Ctrl-C reaches the whole process group, and it is the hub that ends this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Readers come first. Any lower, and a busy machine would leave a parse too little time.
    os.nice(9)
    for line in sys.stdin.buffer:
        size, content_type, base = json.loads(line)
        answer: object
        try:
            answer = read_feed(sys.stdin.buffer.read(size), content_type, base)
        except BadFeed as error:
            answer = str(error)
        except Exception as error:
            answer = f"The feed cannot be parsed ({type(error).__name__})"
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
