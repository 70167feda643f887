"""What one row of a table is."""

from pydantic import field_validator

from addm_pipeline.rules.rule import Rule


class GrainRule(Rule):
    """Says what one row of a table stands for."""

    kind = "grain"
    example = "{table: order_items, grain: order line}"
    dimension = "structural.relations"

    table: str
    grain: str

    @field_validator("grain")
    @classmethod
    def _is_not_blank(cls, grain: str) -> str:
        if not grain.strip():
            raise ValueError("A grain says what one row is, such as order line.")
        return grain

    def sentence(self) -> str:
        return f"Each row of {self.table} is one {self.grain}."
