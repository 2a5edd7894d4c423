"""What the language server answers, apart from its protocol."""
