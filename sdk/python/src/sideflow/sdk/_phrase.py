"""Reads a recovery phrase (BIP-39). No error quotes a word of it."""

import re
import unicodedata

from mnemonic import Mnemonic

_WORD_COUNTS = (12, 15, 18, 21, 24)
# A word, and the number that may stand before it.
_ENTRY = re.compile(r"(?:(\d{1,9})[\W_]*)?([^\W\d_]+)")


def entropy_of(phrase: str | bytes) -> bytes:
    """Case, punctuation and layout do not matter."""
    text = unicodedata.normalize("NFKD", _text_of(phrase)).lower()
    entries = [(int(number or 0), word) for number, word in _ENTRY.findall(text)]
    # A phrase that is numbered in columns has its words out of order, and the checksum misses that one time in 16.
    is_numbered = sorted(number for number, _ in entries) == list(range(1, len(entries) + 1))
    words = [word for _, word in (sorted(entries) if is_numbered else entries)]
    english = Mnemonic("english")
    for position, word in enumerate(words, start=1):
        if word not in english.wordlist:
            raise ValueError(f"Word {position} of the phrase is not in BIP-39's English list; check its spelling")
    if not is_numbered and re.search(r"\d", text):
        raise ValueError(f"The numbers in the phrase must run from 1 to {len(words)}, one before each word")
    if len(words) not in _WORD_COUNTS:
        raise ValueError(f"The phrase has {len(words)} words, and must have 12, 15, 18, 21 or 24")
    if not english.check(" ".join(words)):
        raise ValueError("The phrase fails its checksum: a word is wrong or out of order")
    return bytes(english.to_entropy(words))


def _text_of(phrase: object) -> str:
    # A decoding error would hold the whole phrase.
    text = phrase.decode(errors="replace") if isinstance(phrase, bytes) else phrase
    if not isinstance(text, str):
        raise TypeError(f"The phrase must be text or a file's bytes, not {type(text).__name__}")
    if "\0" in text:
        raise ValueError("The phrase seems to be in UTF-16; save it as UTF-8")
    return text
