"""What is to be checked: the config, the files, git, and what they are built into."""
