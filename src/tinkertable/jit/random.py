"""Random numbers: SplitMix64 by counter, so that a stream is only a key and a count."""

import hashlib
import random
import secrets
from typing import Annotated

import numpy as np

from tinkertable.base.validation import whole_number
from tinkertable.jit.decorators import compiled_as, inlined
from tinkertable.jit.structs import Structs, new_structs

_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)

_seeded: list[random.Random] = []


class Stream:
    key: Annotated[int, "i8"]
    used: Annotated[int, "i8"]


def _split_mix(key: int, count: int) -> np.int64:
    word = np.uint64(key) + np.uint64(count + 1) * _GAMMA
    word = (word ^ (word >> np.uint64(30))) * _FIRST_MIX
    word = (word ^ (word >> np.uint64(27))) * _SECOND_MIX
    return np.int64((word ^ (word >> np.uint64(31))) >> np.uint64(1))


@compiled_as(_split_mix)
def splitmix(key: int, count: int) -> int:
    """Give the 63 random bits at one place of a stream. They also serve as another's key."""
    with np.errstate(over="ignore"):
        wrapped = (int(count) + 1) % 2**64 - 1  # as a negative count is in compiled code
        return int(_split_mix(key, wrapped))


@inlined
def next_random(stream: Stream) -> int:
    stream.used += 1
    return splitmix(stream.key, stream.used)


@inlined
def random_below(random_bits: int, limit: int) -> int:
    """Turn bits into a number under `limit` (at most 2**15), each as likely to 1 in 2**33."""
    return ((random_bits >> 15) * limit) >> 48


@inlined
def reseed(stream: Stream, key: int) -> None:
    stream.key = key
    stream.used = 0


def derive_key(seed: object, purpose: str) -> int:
    """Derive a key from a user's seed. Equal seeds give unrelated keys for unlike purposes."""
    if seed is None:
        return _seeded[0].getrandbits(63) if _seeded else secrets.randbits(63)
    text = f"{purpose} {whole_number('seed', seed):x}"
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) >> 1


def seed_globally(seed: int) -> None:
    """Make even what is given no seed repeat. Only for a process that keeps no secrets."""
    _seeded[:] = [random.Random(f"{seed}")]


def new_stream(seed: object, purpose: str) -> Structs[Stream]:
    return stream_with_key(derive_key(seed, purpose))


def stream_with_key(key: int) -> Structs[Stream]:
    streams = new_structs(Stream)
    streams[0].key = key
    return streams
