"""One conversation, a line at a time: questions, choices, and commands that start with a slash."""

import uuid

from addm_pipeline.assistant.assistant import Assistant
from addm_pipeline.assistant.reply import Reply
from addm_pipeline.common.errors import AddmError, UnknownNameError
from addm_pipeline.gate.gate import Gate

HELP = {
    "1b 2a": "Choose options of the last answer.",
    "fix": "Take the recommended repair of each error in the last query.",
    "proceed": "Take a clarification's defaults, with a warning.",
    "/accept": "The last answer's assumptions were right.",
    "/reject": "They were wrong.",
    "/correct TEXT": "They were wrong, and this is right.",
    "/clarify TEXT": "This was unclear.",
    "/sql SQL": "Run your own query through the gate.",
    "/lookup": "The last question was about the warehouse: answer it from there.",
    "/new": "Start a new conversation.",
    "/help": "Show this.",
    "/quit": "Leave. So does Ctrl-D.",
}


class Chat:
    def __init__(self, gate: Gate, conversation_id: str | None, mode: str | None) -> None:
        self._gate, self._assistant, self._mode = gate, Assistant(gate), mode
        self.conversation_id = conversation_id or uuid.uuid4().hex[:12]
        self._last: Reply | None = None

    def respond(self, line: str) -> Reply | str:
        """A reply, or a plain message."""
        command, _, rest = line.partition(" ")
        match command.lower():
            case "/accept" | "/reject" | "/correct" | "/clarify":
                return self._feedback(command[1:].lower(), rest.strip())
            case "/new":
                self.conversation_id, self._last = uuid.uuid4().hex[:12], None
                return f"Started conversation {self.conversation_id}."
            case "/help" | "help" if not rest:
                return "\n".join(f"{typed:15}{meaning}" for typed, meaning in HELP.items())
            case "/sql":
                self._last = self._assistant.query(rest, self.conversation_id, self._mode)
            case "/lookup":
                if not self._last or self._last.sources or self._last.answer:
                    raise AddmError("/lookup follows a question that was answered without the warehouse.")
                self._last = self._assistant.look_up(self._last, self._mode)
            case unknown if unknown.startswith("/"):
                raise UnknownNameError("command", command, [typed.split()[0] for typed in HELP if typed[0] == "/"])
            case _:
                self._last = self._assistant.ask(line, self.conversation_id, self._mode)
        return self._last

    def close(self) -> None:
        self._assistant.close()

    def _feedback(self, feedback_type: str, text: str) -> str:
        execution_id = self._assistant.last_execution(self.conversation_id)
        self._gate.feedback(execution_id, feedback_type, text or None)
        return f"Logged {feedback_type} for execution {execution_id}."
