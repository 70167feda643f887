"""What the journal keeps of each exchange, so that a later question can follow it up."""

from pydantic import BaseModel

from addm_pipeline.assistant.mentions import Mention
from addm_pipeline.common.errors import AddmError
from addm_pipeline.gate.history import EXCHANGE, History
from addm_pipeline.gate.withholding import WITHHELD

EXCHANGES_READ = 20


class Exchange(BaseModel):
    question: str
    mentions: list[Mention] = []
    is_for_sql: bool = True  # whether or not any was written
    sql: str = ""
    execution_id: str | None = None
    # How that execution came about, for running it again with `proceed`.
    mode: str | None = None
    fix: bool = False
    parent_id: str | None = None
    option_ids: list[str] = []


class Conversation:
    """Greetings and general knowledge are not kept here, so a follow-up reaches past them."""

    def __init__(self, history: History, conversation_id: str) -> None:
        self.id, self._history, self._journal = conversation_id, history, history.journal
        entries = self._journal.read(EXCHANGE, self.id, last=EXCHANGES_READ)
        self.exchanges = [Exchange(**entry.body) for entry in entries]
        withheld = history.with_sql_withheld(exchange.execution_id for exchange in self.exchanges)
        for exchange in self.exchanges:
            if exchange.execution_id in withheld:
                exchange.question, exchange.sql, exchange.mentions = WITHHELD, f"-- {WITHHELD}", []

    @property
    def last(self) -> Exchange | None:
        return self.exchanges[-1] if self.exchanges else None

    @property
    def last_query(self) -> Exchange | None:
        return next((exchange for exchange in reversed(self.exchanges) if exchange.execution_id), None)

    def last_run(self) -> tuple[str, Exchange]:
        """The same with its execution's id, for what cannot be done without one."""
        if not (last := self.last_query) or not last.execution_id:
            raise AddmError("No query has been run in this conversation yet.")
        return last.execution_id, last

    def repairs_in(self, execution_id: str) -> int:
        """How many errors the gate repaired."""
        return sum(choice.is_repair for choice in self._history.execution(execution_id).choices)

    def add(self, exchange: Exchange) -> None:
        self.exchanges.append(exchange)
        self._journal.append(EXCHANGE, self.id, exchange)
