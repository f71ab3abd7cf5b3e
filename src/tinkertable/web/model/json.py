"""How answers are encoded, and how their types are declared."""

import orjson
from pydantic import GetPydanticSchema

from tinkertable.web.errors import malformed


def encode(value: object) -> bytes:
    try:
        return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS)
    except orjson.JSONEncodeError as error:
        if "surrogates" not in str(error):
            raise
        raise malformed("it holds text that is not valid Unicode") from error


def encode_compact(value: object) -> bytes:
    """Copy the text out of orjson's buffer, which has some kilobytes however short it is."""
    return bytes(memoryview(encode(value)))


def sent_as(shape: object) -> GetPydanticSchema:
    """Annotate a value that is JSON already with the shape that clients get. A test holds it."""
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(shape))
