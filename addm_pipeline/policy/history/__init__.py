"""Each change of verdict, kept in the journal with its cause and its grounds."""
