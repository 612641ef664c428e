import asyncio
import re
from threading import Event
from types import SimpleNamespace

import pytest
from lsprotocol import types

from hierarchynet.project.document import ProjectDocument
from hnet_server.lsp import hover as feature
from hnet_server.lsp.protocol import OpenFile
from hnet_server.settings import Settings
from tests.lsp_client import FILE, position_of, start_editor
from tools.paths import EXAMPLE


async def answer(ask):
    """A hover that is late is null, so ask until one comes."""
    async with asyncio.timeout(120):
        while (hover := await ask()) is None:
            await asyncio.sleep(0.02)
    return hover


async def hover_on(editor, needle):
    return await answer(lambda: editor.hover(editor.at(needle)))


async def test_the_hover_explains_the_member_under_its_name(editor):
    hover = await hover_on(editor, "remove(")
    text = hover.contents.value
    assert hover.contents.kind == types.MarkupKind.Markdown
    assert hover.range == types.Range(editor.at("remove("), editor.at("(String item, int"))
    assert re.match(r"\*\*Generated summary:\*\* [A-Z].*\.\n", text)
    items = re.findall(r"- \*\*(?:under )?(\d+)%\*\* line (\d+): `(.*)`", text)
    assert len(items) == 5
    assert abs(sum(int(share) for share, _, _ in items) - 100) <= 4
    assert all(code in editor.text.splitlines()[int(line) - 1] for _, line, code in items)
    assert re.search(r"Gate: \d+% structure, \d+% text", text)


async def test_a_keyword_gives_its_subtrees_rank_tokens_and_dependences(editor):
    hover = await hover_on(editor, "throw new")
    assert hover.range == types.Range(editor.at("throw new"), editor.at(" new Illegal"))
    code, rank, tokens, data, control = hover.contents.value.split("\n\n")
    assert code == '`throw new IllegalArgumentException("Not enough " + item);`'
    assert re.match(r"\*\*Rank [1-5] of 5\*\*, with (under )?\d+% of the attention", rank)
    names = re.findall("`(.*?)`", tokens)
    assert len(set(names)) == 5
    assert all(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", code) for name in names)
    assert data == "Takes data from:\n- line 20: `public void remove(String item, int quantity)`"
    assert control == "Is controlled by:\n- line 22: `available < quantity`"


async def test_a_members_own_comment_does_not_change_its_generated_summary(editor):
    before = await hover_on(editor, "remove(")
    index = editor.text.index("public void remove")
    editor.replace(index, index, "/** Paints the fence green. */ ")
    assert (await hover_on(editor, "remove(")).contents == before.contents


async def test_nothing_is_added_to_other_hovers(editor):
    await hover_on(editor, "remove(")
    for needle in ("getOrDefault", "available", "Inventory {", "public void remove"):
        assert await editor.hover(editor.at(needle)) is None


async def test_a_plain_text_client_gets_no_markup():
    plain = types.HoverClientCapabilities(content_format=[types.MarkupKind.PlainText])
    text_document = types.TextDocumentClientCapabilities(hover=plain)
    async with start_editor(types.ClientCapabilities(text_document=text_document)) as editor:
        editor.open(EXAMPLE.read_text())
        for needle in ("remove(", "< quantity"):
            contents = (await hover_on(editor, needle)).contents
            assert contents.kind == types.MarkupKind.PlainText
            assert "available < quantity" in contents.value
            assert not re.search(r"\*|\\|`available <", contents.value)


class HeldServer:
    """Holds the real model's jobs back until `released` is set."""

    def __init__(self, summarizer):
        self.summarizer, self.released = summarizer, asyncio.Event()
        self.text, self.options = EXAMPLE.read_text(), Settings()
        self.opened = OpenFile(1, ProjectDocument(self.text.encode()))
        self.submitted = self.run = 0
        feature.register(
            SimpleNamespace(
                feature=lambda _: lambda handler: setattr(self, "handler", handler),
                file=self.file,
                settings=lambda _: self.options,
                configuration=SimpleNamespace(of=lambda uri: SimpleNamespace(model="shipped")),
                client_has=lambda _: None,
                infer=self.infer,
            )
        )

    async def file(self, _):
        return self.opened

    async def infer(self, _, job):
        self.submitted += 1
        await self.released.wait()
        self.run += 1
        return job(self.summarizer, Event())

    async def hover(self, needle):
        position = position_of(self.text, self.text.index(needle))
        return await self.handler(types.HoverParams(FILE, position))


@pytest.fixture
def held(summarizer):
    return HeldServer(summarizer)


async def test_late_hovers_are_null_and_leave_one_job_whose_result_the_next_one_gets(held):
    for jobs, needle in enumerate(("save(", "contains(", "remove("), 1):
        while held.submitted < jobs:
            assert await held.hover(needle) is None
    for needle in ("remove(", "if (avail", "throw new"):
        assert await held.hover(needle) is None
    held.released.set()
    assert await answer(lambda: held.hover("throw new"))
    assert (held.submitted, held.run) == (3, 1)


async def test_the_setting_turns_hovers_off(held):
    held.released.set()
    assert await answer(lambda: held.hover("remove("))
    held.options = Settings(hover=False)
    assert await held.hover("remove(") is None
    assert await held.hover("throw new") is None
