"""`starfeed dkim-key`."""

import click

from hub.cli.output import json_option, say

_LONGEST_DNS_STRING = 255


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(dir_okay=False))
@json_option
def dkim_key(path: str, as_json: bool) -> None:
    """Make a DKIM key in FILE, unless it exists, and print its DNS record, and each brand's."""
    import asyncio
    from pathlib import Path

    from hub.cli.brand_senders import brands_by_domain
    from hub_core.errors import CannotStart
    from hub_core.settings import load_settings
    from mail_dispatch.dkim.keys import Key, make_key
    from mail_dispatch.dkim.setup import record_name

    file = Path(path)
    try:
        name = record_name(settings := load_settings())
        if name.endswith(".localhost"):
            raise CannotStart("STARFEED_MAIL_FROM: set it, or STARFEED_DKIM_DOMAIN, to name the record's domain")
        for_brands = [record_name(settings, domain) for domain in asyncio.run(brands_by_domain(settings))]
        if is_new := not file.exists():
            make_key(file)
        text = Key(file).dns_text()
    except (CannotStart, ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
    strings = [f'"{text[start : start + _LONGEST_DNS_STRING]}"' for start in range(0, len(text), _LONGEST_DNS_STRING)]
    say(
        as_json,
        {"name": name, "type": "TXT", "value": text, "created": is_new, "brand_names": for_brands},
        f"; The key is {'now' if is_new else 'already'} in {file}.",
        f"; Publish each record below, then set STARFEED_DKIM_KEY_FILE={file.absolute()}",
        *(f"{each}. IN TXT ( {' '.join(strings)} )" for each in (name, *for_brands)),
    )
