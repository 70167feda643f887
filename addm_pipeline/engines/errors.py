def check_length(sql: str) -> None:
    if len(sql) > MAX_SQL_CHARACTERS:
        raise LimitError(f"The SQL is longer than the limit of {MAX_SQL_CHARACTERS:,} characters. Split it.")
