"""An answer in words: the response in Markdown, and the SQL with its comments."""
