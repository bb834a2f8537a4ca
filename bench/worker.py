"""Answers batches of questions for against_release.py, with whichever Boresight is first on its path.

Each line in is a JSON list of questions. Each line out gives their CPU seconds and any errors.
"""

import json
import sys
import time

import boresight


def main():
    print(json.dumps(boresight.__file__), flush=True)
    for line in sys.stdin:
        questions = json.loads(line)
        start = time.process_time()
        answers = [boresight.ask(question) for question in questions]
        seconds = time.process_time() - start
        errors = [answer["error"] for answer in answers if "error" in answer]
        print(json.dumps({"seconds": seconds, "errors": errors}), flush=True)


if __name__ == "__main__":
    main()
