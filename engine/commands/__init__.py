"""Talk to people and programs: each subcommand parses, calls the engine and prints."""
