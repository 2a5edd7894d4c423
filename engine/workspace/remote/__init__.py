"""What a repository only names: its lock, the store that `sync` fills, and catalogues."""
