"""Questions in words: one, or a conversation."""

import re
import sys
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from addm_pipeline.cli.answers import exit_code, print_answer, print_markdown
from addm_pipeline.cli.common import JsonFlag, print_json, root_of, say
from addm_pipeline.cli.query import ProceedFlag
from addm_pipeline.common.errors import AddmError

if TYPE_CHECKING:
    from addm_pipeline.assistant.chat import Chat
    from addm_pipeline.assistant.reply import Reply

app = typer.Typer()

ModeOption = Annotated[str | None, typer.Option(help="strict, balanced or lenient.")]
ConversationOption = Annotated[str | None, typer.Option(help="An id of your choice, under which questions follow on.")]
# The gate's advice for the shell, as it is typed in a chat.
IN_CHAT = {r"`addm choose \w+ ([^`]+)`": r"`\1`", r"Or run (?:it|the query) with `--(\w+)`": r"Or type `\1`"}


@app.command()
def ask(
    context: typer.Context,
    question: Annotated[str, typer.Argument(help="A question about the data, its trust, a verdict or an assumption.")],
    mode: ModeOption = None,
    proceed: ProceedFlag = False,
    conversation: ConversationOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Answer a question in words. Any SQL that a model writes for it goes through the gate."""
    from addm_pipeline.assistant.assistant import Assistant
    from addm_pipeline.gate.gate import Gate

    with Gate(root_of(context)) as gate, closing(Assistant(gate)) as assistant:
        reply = assistant.ask(question, conversation, mode, proceed)
    if as_json:
        print_json(reply)
    else:
        _show(reply, question)
    raise typer.Exit(exit_code(reply.answer) if reply.answer else 0)


@app.command()
def chat(context: typer.Context, mode: ModeOption = None, conversation: ConversationOption = None) -> None:
    """Hold a conversation: follow up, settle clarifications and give feedback."""
    from addm_pipeline.assistant.chat import Chat
    from addm_pipeline.gate.gate import Gate

    with suppress(ImportError):  # line editing and history, where the platform has them
        import readline  # noqa: F401

    with Gate(root_of(context)) as gate, closing(Chat(gate, conversation, mode)) as talk:
        say(f"Conversation {talk.conversation_id}. Ask a question, or type /help.", "dim")
        while (line := _next_line()).lower() not in ("/quit", "/exit", "quit", "exit"):
            if line:
                _respond(talk, line)


def _next_line() -> str:
    try:
        line = input("\n> ")
    except (EOFError, KeyboardInterrupt):
        line = "/quit"
        say()
    except UnicodeDecodeError:
        raise AddmError("The input is not in the terminal's encoding. Send it as UTF-8.") from None
    else:
        if not sys.stdin.isatty():  # so that a piped conversation reads as a typed one
            say(line)
    return line.strip()


def _respond(talk: "Chat", line: str) -> None:
    """A failure ends the turn, and not the conversation."""
    try:
        response = talk.respond(line)
    except AddmError as error:
        return say(f"Error: {error}", "red", stderr=True)
    except KeyboardInterrupt:
        return say("Stopped.", "yellow")
    if isinstance(response, str):
        return say(response)
    if answer := response.answer:
        for pattern, typed in IN_CHAT.items():
            answer.text = re.sub(pattern, typed, answer.text)
    return _show(response, line)


def _show(reply: "Reply", typed: str) -> None:
    if reply.decision and reply.question != typed.strip() and not typed.startswith("/"):
        say(f"Taken as: {reply.question}\n", "dim")
    if not reply.answer:
        return print_markdown(reply.text)
    if reply.sql and reply.sql != reply.question:
        say(f"{reply.sql}\n", "dim")
    return print_answer(reply.answer)
