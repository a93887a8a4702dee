import json

import pytest

from tests.support.guides import need_ports


@pytest.mark.guide("how-to/take-replies.md")
async def test_the_guide_works_as_written(guide):
    need_ports(9002)
    await guide.run()
    await guide.run()
    guide.left[0] = f"exec >printed\n{guide.left[0]}"
    await guide.run_apart(9002)
    assert (await guide.run()).startswith("accepted: ")
    assert "ann answers question: Friday suits me.\n" in (guide.clone / "printed").read_text()
    answer = f"From: ann@example.org\nTo: {guide.mails()[0]['Reply-To']}\nSubject: Re: Which day\n\nOr Monday.\n"
    await guide.pipe_to_script(answer.encode())
    assert "ann answers question: Or Monday.\n" in (guide.clone / "printed").read_text()
    assert [each["result"] for each in json.loads(await guide.run())["items"]] == ["accepted"] * 2
