"""Keeps users' text from mentioning anyone or forming markup.

Chat services each have a dialect of their own, and many have no way to escape it. So a sequence is broken with a space
of no width, and a sign that is markup by itself gives way to one that looks like it.
"""

import re
from urllib.parse import quote

_BREAK = "\N{ZERO WIDTH SPACE}"
# Even a service that shows plain text may be bridged to a chat.
_MENTION_OR_LINK = re.compile(r"@(?=\S)|\](?=\()")
_SEQUENCE = re.compile(
    r"""
      ^(?=[ \t]*(?:[-+#>=|:/\[]|\d+[.)]\B))  # a heading, list, quote, rule, table or command
    | \[                                     # a link, or a tag such as [CQ:at,qq=all]
    | \#(?=[^\W\d])                          # a room
    | :(?=[\w+-]*[a-z][\w+-]*:|[+-]1:)       # an emoji's name
    | &(?=\#?\w+;)                           # an entity
    | \\(?![\w ])                            # an escape
    | \((?=[a-z]{3,4}\))                     # Kook's tags, such as (met)
    | ([|${])(?=\1)                          # a spoiler, a formula, or a function of Teams
    """,
    re.VERBOSE | re.MULTILINE,
)
_LOOK_ALIKES = str.maketrans(
    {
        "*": "\N{ASTERISK OPERATOR}",
        "`": "\N{MODIFIER LETTER GRAVE ACCENT}",
        "~": "\N{TILDE OPERATOR}",
        "<": "\N{FULLWIDTH LESS-THAN SIGN}",
    }
)
# One between two letters, as in a file's name, is no emphasis.
_LOOSE_UNDERSCORE = re.compile(r"(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])")
_IPV6_ORIGIN = re.compile(r"https?://\[[0-9a-f:.]+\]", re.IGNORECASE)


def without_mentions(text: str) -> str:
    return _MENTION_OR_LINK.sub(rf"\g<0>{_BREAK}", text)


def without_markup(text: str) -> str:
    text = _SEQUENCE.sub(rf"\g<0>{_BREAK}", without_mentions(text))
    return _LOOSE_UNDERSCORE.sub("\N{FULLWIDTH LOW LINE}", text).translate(_LOOK_ALIKES)


def inert_link(url: str) -> str:
    """The same address, with the signs of mentions and markup percent-encoded."""
    start = origin.end() if (origin := _IPV6_ORIGIN.match(url)) else 0
    return url[:start] + quote(url[start:], safe="%/:?#&=+,;!$'")
