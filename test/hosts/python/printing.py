import sys


def say(*words: object) -> None:
    # One write for the whole line, because several threads print.
    sys.stdout.write(" ".join("-" if word is None else str(word) for word in words) + "\n")
    sys.stdout.flush()
